language: javascript
imports: ['@tanstack/react-router', '@tanstack/solid-router', '@tanstack/react-start']
routers:
  - call: createRoute
    parent: getParentRoute
    path: path
surfaces:
  - kind: page
    call: [createFileRoute, createLazyFileRoute]
    unless: {0: '/_[^/]*["''`]$', file: '<Outlet\b'}
    where: {component: .}
    path: 0
    rename: [{from: '/(?:_[^/]*|\([^/]*\))(?=/)|_(?=/|$)'}]
    handler: component
  - kind: route
    call: [createFileRoute, createServerFileRoute]
    where: {server: .}
    path: 0
  - kind: page
    call: createRoute
    where: {path: .}
    nests: true
    handler: component
support:
  - call: [createFileRoute, createLazyFileRoute]
    where: {0: '/_[^/]*["''`]$'}
    code: component
  - call: [createFileRoute, createLazyFileRoute]
    where: {file: '<Outlet\b'}
    code: component
  - call: [createRootRoute, createRootRouteWithContext]
    code: component
  - files: [__root.*]
    exports: Route
examples:
  - files:
      src/routes/_shell.tsx: |
        import { createFileRoute } from "@tanstack/react-router";

        export const Route = createFileRoute("/_shell")({ component: Shell });
        function Shell() {}
      src/routes/_shell/orders.$id.tsx: |
        import { createFileRoute } from "@tanstack/react-router";

        export const Route = createFileRoute("/_shell/orders/$id")({ component: Order });
        function Order() {}
    surfaces: [page /orders/$id -> Order]
    support: [Shell]
