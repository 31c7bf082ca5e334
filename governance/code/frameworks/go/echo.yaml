language: go
imports: [github.com/labstack/echo]
manifests: {go.mod: labstack/echo}
router_names: '(?i)[eg]|\w*(?:echo|router|group)'
routers:
  - call: New
    type: [Echo, Group]
  - call: Group
    on_router: true
    path: 0
surfaces:
  - kind: route
    call: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, Any]
    on_router: true
    path: 0
    method: callee
    handler: 1
  - kind: route
    call: [Add, Match]
    on_router: true
    where: {2: .}
    path: 1
    method: 0
    handler: 2
support:
  - call: [Use, Pre]
    on_router: true
    code: '*'
examples:
  - files:
      main.go: |
        package main

        import "github.com/labstack/echo/v4"

        func read(c echo.Context) error { return nil }
        func guard(next echo.HandlerFunc) echo.HandlerFunc { return next }

        func main() {
        	e := echo.New()
        	api := e.Group("/api")
        	api.GET("/orders/:id", read, guard)
        }
    surfaces: ['route GET /api/orders/:id -> read']
