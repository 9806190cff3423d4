import { el } from "../dom";

const [WIDTH, HEIGHT] = [1024, 96];

/** A run's level speed from start to finish. Pressing or dragging on it seeks. */
export class SpeedGraph {
  private readonly canvas = Object.assign(el("canvas"), { width: WIDTH, height: HEIGHT });
  private readonly top = el("small");
  private readonly cursor = el("div", "cursor");
  readonly element = el("div", "speed-graph", this.canvas, this.top, this.cursor);
  /** The cursor's place at each column, made once. */
  private readonly places = Array.from({ length: WIDTH + 1 }, (_, column) => `${(100 * column) / WIDTH}%`);
  private column = -1;

  constructor(seek: (share: number) => void) {
    const { element } = this;
    element.onpointermove = ({ pointerId, clientX }) => {
      const { left, width } = element.getBoundingClientRect();
      if (element.hasPointerCapture(pointerId)) seek((clientX - left) / width);
    };
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      element.onpointermove?.(event);
    };
  }

  draw(speeds: Float32Array): void {
    const [pen, top] = [this.canvas.getContext("2d"), Math.max(1, ...speeds)];
    this.top.textContent = `Top speed ${top.toFixed(0)}`;
    if (!pen) return;
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.beginPath();
    speeds.forEach((speed, at) =>
      pen.lineTo((WIDTH * at) / (speeds.length - 1), HEIGHT * (1 - (0.95 * speed) / top)),
    );
    Object.assign(pen, { strokeStyle: "#22d3ee", fillStyle: "#22d3ee38", lineWidth: 2 }).stroke();
    pen.lineTo(WIDTH, HEIGHT);
    pen.lineTo(0, HEIGHT);
    pen.fill();
  }

  point(share: number): void {
    const column = Math.round(share * WIDTH);
    if (column !== this.column) this.cursor.style.translate = this.places[column] ?? "";
    this.column = column;
  }
}
