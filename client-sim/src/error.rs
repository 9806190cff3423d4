//! Why a client cannot go on.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    #[error("the server refused: {0}")]
    Refused(String),
    #[error("the server closed the connection: {0}")]
    Closed(String),
    #[error("malformed {what} from the server: {cause}")]
    Malformed { what: &'static str, cause: surfd_protocol::Error },
    #[error("the server broke the protocol: {0}")]
    Unexpected(&'static str),
    #[error("the map {name} cannot be used: {cause}")]
    Map { name: String, cause: String },
}

impl ClientError {
    pub(crate) fn malformed(what: &'static str) -> impl Fn(surfd_protocol::Error) -> Self {
        move |cause| Self::Malformed { what, cause }
    }
}
