language: go
imports: [github.com/go-chi/chi]
manifests: {go.mod: go-chi/chi}
router_names: '(?i)r|\w*(?:mux|router)'
routers:
  - call: [NewRouter, NewMux]
    type: [Router, Mux]
  - call: Route
    on_router: true
    path: 0
    children: 1
  - call: Group
    on_router: true
    children: 0
mounts:
  - call: Mount
    on_router: true
    path: 0
    children: 1
surfaces:
  - kind: route
    call: [Get, Post, Put, Patch, Delete, Head, Options, HandleFunc, Handle]
    on_router: true
    unless: {1: 'FileServer'}
    path: 0
    method: callee
    handler: 1
  - kind: route
    call: [Method, MethodFunc]
    on_router: true
    path: 1
    method: 0
    handler: 2
support:
  - call: [Use, NotFound, MethodNotAllowed]
    on_router: true
    code: '*'
examples:
  - files:
      go.mod: module example.com/shop
      main.go: |
        package main

        import (
        	"example.com/shop/orders"
        	"github.com/go-chi/chi/v5"
        )

        func logged(next http.Handler) http.Handler { return next }

        func main() {
        	r := chi.NewRouter()
        	r.Use(logged)
        	r.Route("/api", func(r chi.Router) {
        		r.With(logged).Get("/health", func(w http.ResponseWriter, r *http.Request) { r.Header.Get("/x") })
        		r.Mount("/orders", orders.New().Routes())
        	})
        }
      orders/orders.go: |
        package orders

        import "github.com/go-chi/chi/v5"

        type Handler struct{}
        type Limits struct{}

        func New() *Handler { return &Handler{} }
        func (h *Handler) read(w http.ResponseWriter, r *http.Request) {}
        func (h *Handler) write(w http.ResponseWriter, r *http.Request) {}
        func (h *Handler) remover(limits Limits) http.HandlerFunc { return nil }
        func (h *Handler) mwLimit(next http.Handler) http.Handler { return next }
        func (h *Handler) role() string { return "owner" }

        func (h *Handler) Routes() chi.Router {
        	r := chi.NewRouter()
        	r.Get("/{id}", h.read)
        	guards := []Guard{needs(h.role())}
        	r.Put("/{id}", wrap(h.write, guards...))
        	r.Delete("/{id}", wrap(h.remover(Limits{}), h.mwLimit))
        	return r
        }
    surfaces:
      - route GET /api/health
      - route GET /api/orders/{id} -> Handler.read
      - route PUT /api/orders/{id} -> Handler.write
      - route DELETE /api/orders/{id} -> Handler.remover
    support: [logged]
