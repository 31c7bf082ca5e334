language: rust
imports: [axum, utoipa]
manifests: {Cargo.toml: '\baxum\b'}
routers:
  - call: [Router.new, OpenApiRouter.new]
    type: Router
mounts:
  - call: route
    on_router: true
    path: 0
  - call: nest
    on_router: true
    path: 0
    children: 1
  - call: [merge, routes]
    on_router: true
    children: 0
surfaces:
  - kind: route
    call: [get, post, put, patch, delete, head, options, any]
    in_mount: true
    method: callee
    handler: 0
  - kind: route
    decorator: utoipa.path
    where: {path: .}
    unless: {heading: '#\[(?:get|post|put|patch|delete)\('}
    path: path
    method: 0
support:
  - call: [from_fn, from_fn_with_state, fallback]
    code: -1
examples:
  - files:
      src/main.rs: |
        use axum::{routing::get, Router};
        mod orders;

        fn main() {
            let app = Router::new()
                .route("/health", get(|| async { "ok" }))
                .nest("/orders", orders::routes());
        }
      src/orders.rs: |
        use axum::{routing::get, Router};

        async fn read() { headers.get("/x"); }
        async fn cancel() {}

        pub fn routes() -> Router {
            Router::new().route("/{id}", get(read).delete(cancel))
        }
    surfaces:
      - route GET /health
      - route GET /orders/{id} -> read
      - route DELETE /orders/{id} -> cancel
