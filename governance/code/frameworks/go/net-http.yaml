language: go
imports: [net/http, github.com/gorilla/mux]
router_names: '(?i)\w*(?:mux|router)'
trailing_slash: true
facades: [http]
routers:
  - call: [NewServeMux, NewRouter]
    type: [ServeMux, Router]
  - call: PathPrefix
    on_router: true
    path: 0
mounts:
  - call: Handle
    on_router: true
    where: {1: '^http\.StripPrefix\('}
    path: 1.0
    children: 1.1
surfaces:
  - kind: route
    call: [HandleFunc, Handle]
    on_router: true
    unless: {1: 'FileServer'}
    path: 0
    method: Methods.*
    handler: 1
examples:
  - files:
      go.mod: module example.com/shop
      main.go: |
        package main

        import "net/http"

        type server struct{ mux *http.ServeMux }

        func (s *server) read(w http.ResponseWriter, r *http.Request) {}
        func health(w http.ResponseWriter, r *http.Request) { http.Get("/rates") }

        func (s *server) routes() {
        	api := http.NewServeMux()
        	api.Handle("GET /orders/{id}", auth(http.HandlerFunc(s.read)))
        	s.mux.Handle("/api/", http.StripPrefix("/api", api))
        	http.HandleFunc("/health", health)
        }
    surfaces:
      - route GET /api/orders/{id} -> server.read
      - route /health -> health
