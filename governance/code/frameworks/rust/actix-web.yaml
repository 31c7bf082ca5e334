language: rust
imports: [actix_web]
manifests: {Cargo.toml: '\bactix-web\b'}
routers:
  - call: App.new
    type: [ServiceConfig, Scope]
  - call: [scope, resource]
    where: {0: '^[&"A-Z]'}
    path: 0
mounts:
  - call: [service, configure]
    on_router: true
    children: 0
  - call: route
    on_router: true
    where: {1: .}
    path: 0
  - call: route
    on_router: true
surfaces:
  - kind: route
    call: to
    in_mount: true
    unless: {first_callee: resource}
    method: first_callee
    handler: 0
  - kind: route
    call: to
    on_router: true
    handler: 0
  - kind: route
    decorator: [get, post, put, patch, delete, head, options]
    path: 0
    method: callee
  - kind: route
    decorator: route
    path: 0
    method: method
examples:
  - files:
      src/main.rs: |
        use actix_web::{get, web, App};

        #[get("/{id}")]
        async fn read() {}
        async fn create() {}
        async fn health() {}

        fn orders(config: &mut web::ServiceConfig) {
            config.service(read).route("", web::post().to(create));
        }

        fn main() {
            App::new()
                .service(web::scope("/orders").configure(orders))
                .service(web::resource("/health").to(health));
        }
    surfaces:
      - route GET /orders/{id} -> read
      - route POST /orders -> create
      - route /health -> health
