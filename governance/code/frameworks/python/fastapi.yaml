language: python
imports: [fastapi, starlette]
manifests:
  pyproject.toml: &fastapi '(?i)\bfastapi\b'
  requirements*.txt: *fastapi
  requirements/*.txt: *fastapi
router_names: '(?i)\w*(?:app|api|router)'
trailing_slash: true
routers:
  - call: [APIRouter, FastAPI, Starlette]
    type: [APIRouter, FastAPI, Starlette]
    path: prefix
mounts:
  - call: include_router
    on_router: true
    path: prefix
    children: [0, router]
  - call: mount
    on_router: true
    path: [0, path]
    children: [1, app]
  - call: Mount
    path: [0, path]
    children: [1, app, routes]
surfaces:
  - kind: route
    call: mount
    on_router: true
    library: true
    path: [0, path]
    handler: [1.callee, app.callee]
  - kind: route
    call: Mount
    library: true
    path: [0, path]
    handler: [1.callee, app.callee]
  - kind: route
    call: [Route, APIRoute]
    path: [0, path]
    method: methods
    default_method: GET
    handler: [1, endpoint]
  - kind: route
    call: [WebSocketRoute, APIWebSocketRoute]
    path: [0, path]
    handler: [1, endpoint]
  - kind: route
    decorator: [get, post, put, patch, delete, head, options, websocket]
    on_router: true
    path: [0, path]
    method: callee
  - kind: route
    decorator: [api_route, route]
    call: [add_api_route, add_api_websocket_route, add_route, add_websocket_route]
    on_router: true
    path: [0, path]
    method: methods
    default_method: GET
    handler: [1, endpoint]
support:
  - decorator: [middleware, exception_handler, on_event]
    on_router: true
  - call: [add_middleware, add_exception_handler, add_event_handler]
    on_router: true
    code: '*'
  - base: BaseHTTPMiddleware
examples:
  - files:
      app/main.py: |
        from fastapi import FastAPI
        from app import orders
        from app.config import settings

        app = FastAPI()
        app.include_router(orders.router, prefix=settings.API)

        @app.exception_handler(KeyError)
        def missing(request, error): ...

        def health(): ...
        app.add_api_route("/health", health, methods=["GET", "HEAD"])
      app/config.py: |
        class Settings:
            API: str = "/api"
        settings = Settings()
      app/orders.py: |
        import httpx
        from fastapi import APIRouter

        router = APIRouter(prefix="/orders")
        client = httpx.Client()

        @router.get("/{id}")
        def read_order(id):
            return client.get("/rates")
      app/refunds.py: |
        from app.orders import router

        @router.post(path="/{id}/refund")
        def refund(id): ...
    surfaces:
      - route GET /health -> health
      - route HEAD /health -> health
      - route GET /api/orders/{id} -> read_order
      - route POST /api/orders/{id}/refund -> refund
    support: [missing]
  - files:
      main.py: |
        from fastapi import FastAPI
        from starlette.routing import Mount, Route, WebSocketRoute
        from starlette.staticfiles import StaticFiles

        FOLDER = "uploads"

        async def ping(request): ...
        async def users(request): ...
        async def live(socket): ...

        def make_reports():
            reports = FastAPI()

            @reports.get("/daily")
            def daily(): ...

            return reports

        admin = FastAPI()

        @admin.get("/jobs")
        def jobs(): ...

        app = FastAPI(routes=[
            Route("/ping", ping),
            Mount("/v1", routes=[Route("/users", endpoint=users, methods=["POST"])]),
            Mount("/assets", app=StaticFiles(directory="assets")),
            WebSocketRoute("/live", live),
        ])
        app.mount("/uploads", StaticFiles(directory=FOLDER), name="uploads")
        app.mount("/admin", admin)
        app.mount("/reports", make_reports())
    surfaces:
      - route GET /reports/daily -> make_reports.daily
      - route GET /admin/jobs -> jobs
      - route GET /ping -> ping
      - route POST /v1/users -> users
      - route /assets
      - route /live -> live
      - route /uploads
