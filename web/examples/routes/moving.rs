//! A small map for each kind of moving brush, and one whose logic throws players about at random.

use surfd_maps::Map;

use crate::map_text::{course, entity, movers};
use crate::mechanics::Sign;

const LOGIC: &str = "random logic";

fn logic() -> String {
    let throws =
        "OnCase01=!player,AddOutput,origin 0 0 900,0,-1|OnCase02=!player,AddOutput,gravity 0.5,0.3,-1";
    [
        entity("logic_timer|UseRandomTime=1|LowerRandomBound=0.1|UpperRandomBound=0.4|OnTimer=count,Add,1,0,-1", ""),
        entity("math_counter|targetname=count|max=2|OnHitMax=case,PickRandom,,0,-1|OnHitMax=!self,SetValue,0,0.1,-1", ""),
        entity(&format!("logic_case|targetname=case|{throws}"), ""),
    ]
    .concat()
}

/// Each is named after its mechanic.
pub fn maps() -> Vec<Map> {
    let folder = tempfile::tempdir().unwrap();
    let open = |(name, entities): (&str, String)| {
        let path = folder.path().join("moving.map");
        std::fs::write(&path, course(&entities)).unwrap();
        let mut map = surfd_maps::open(path).unwrap();
        map.name = name.into();
        map
    };
    movers().into_iter().chain([(LOGIC, logic())]).map(open).collect()
}

pub fn mechanics() -> Vec<(&'static str, Sign)> {
    let rides: Sign = |step| {
        let place = |state| step.after.ground_brush().map(|brush| step.world.brush_pose(state, brush));
        place(step.before) != place(step.after)
    };
    let is_thrown: Sign =
        |step| step.after.position.z == 900.0 && step.before.teleports != step.after.teleports;
    movers().into_iter().map(|(name, _)| (name, rides)).chain([(LOGIC, is_thrown)]).collect()
}
