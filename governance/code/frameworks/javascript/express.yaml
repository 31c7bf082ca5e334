language: javascript
imports: [express, express-promise-router]
manifests: {package.json: '"express"\s*:'}
router_names: '(?i)\w*(?:app|router|routes|server)'
controllers: '\w+Controller'
routers:
  - call: [default, Router]
    type: [Express, Application, Router, IRouter]
  - call: route
    on_router: true
    path: 0
mounts:
  - call: use
    on_router: true
    where: {0: '^["''`\[]|^[A-Z_]+$|(?i:prefix|path|url|base)', 1: .}
    # A function that takes no `next` answers the request itself.
    unless: {-1: &answers '^(?:async\s*)?(?:function\s*\w*\s*)?\([^,)]+,[^,)]+\)'}
    path: 0
    children: '*'
  - call: use
    on_router: true
    unless: {-1: *answers}
    children: '*'
surfaces:
  - kind: route
    call: &verbs [get, post, put, patch, delete, head, options, all]
    on_router: true
    where: &in_route {self: '(?s)^[^(]*\.\s*route\('}
    method: callee
    handler: -1
  - kind: route
    call: *verbs
    on_router: true
    path: 0
    method: callee
    handler: -1
  - kind: route
    call: use
    on_router: true
    where: {0: '^["''`]/\w', -1: *answers}
    path: 0
    handler: -1
support:
  - call: [use, param]
    on_router: true
    code: '*'
  - call: all
    on_router: true
    where: *in_route
    code: '*'
examples:
  - files:
      app.js: |
        const express = require("express");
        const axios = require("axios");
        const orders = require("./orders");

        const app = express();
        const cache = new Map();
        const api = axios.create();
        function onError(error, req, res, next) {}

        app.get("/health", (req, res) => res.send(cache.get("/health")));
        app.get("env");
        api.get("/rates", (answer) => answer);
        app.use("/orders", orders);
        app.use(onError);
        require("./admin")(app);
      orders.js: |
        const router = require("express").Router();
        const controller = require("./controller");

        function load(req, res, next) {}
        router.get("/", guard, controller.list);
        router.route("/:id").all(load).get(wrap(controller.read)).delete((req, res) => {});
        module.exports = router;
      controller.js: |
        exports.list = (req, res) => {};
        exports.read = async (req, res) => {};
      admin.js: |
        module.exports = function (site) {
          site.post("/admin/reset", (req, res) => {});
        };
    surfaces:
      - route GET /health
      - route GET /orders -> list
      - route GET /orders/:id -> read
      - route DELETE /orders/:id
      - route POST /admin/reset
    support: [onError, load]
