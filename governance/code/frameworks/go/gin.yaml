language: go
imports: [github.com/gin-gonic/gin]
manifests: {go.mod: gin-gonic/gin}
router_names: '(?i)[rg]|\w*(?:engine|router|group)'
routers:
  - call: [Default, New]
    type: [Engine, RouterGroup, IRouter, IRoutes]
  - call: Group
    on_router: true
    path: 0
surfaces:
  - kind: route
    call: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, Any]
    on_router: true
    path: 0
    method: callee
    handler: -1
  - kind: route
    call: [Handle, Match]
    on_router: true
    where: {2: .}
    path: 1
    method: 0
    handler: -1
support:
  - call: [Use, NoRoute, NoMethod]
    on_router: true
    code: '*'
examples:
  - files:
      go.mod: module example.com/shop
      main.go: |
        package main

        import (
        	"example.com/shop/api"
        	"github.com/gin-gonic/gin"
        )

        func main() {
        	r := gin.Default()
        	orders := api.OrderAPI{}
        	v1 := r.Group("/v1")
        	v1.GET("/orders", orders.List)
        	api.AddUsers(v1.Group("/users"))
        }
      api/api.go: |
        package api

        import "github.com/gin-gonic/gin"

        type UserAPI struct{}
        type OrderAPI struct{}

        func (a *UserAPI) List(c *gin.Context)  {}
        func (a *OrderAPI) List(c *gin.Context) {}

        func AddUsers(users *gin.RouterGroup) {
        	users.DELETE(":id", func(c *gin.Context) {})
        }
    surfaces:
      - route GET /v1/orders -> OrderAPI.List
      - route DELETE /v1/users/:id
