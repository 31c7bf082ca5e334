language: javascript
imports: [react-router, react-router-dom, '@react-router/dev', '@remix-run/route-config']
manifests: {package.json: '"@(?:react-router|remix-run)/dev"\s*:'}
routers:
  - call: Route
    where: {0: .}
    path: path
  - entry: children
    path: path
    children: children
  - call: [route, prefix]
    where: {-1: '^(?:\[|\w+$)'}
    path: 0
    children: -1
surfaces:
  - kind: page
    call: Route
    unless: {0: '^<Route\b', element: '^<(?:Navigate|Redirect)\b'}
    path: path
    absolute: /
    handler: [element, Component, component, render, lazy, 0]
  - kind: page
    entry: [element, Component, lazy]
    unless: {children: ., element: '^<(?:Navigate|Redirect)\b'}
    where: {self: '\b(?:path|index)\s*:'}
    path: path
    absolute: /
    handler: [element, Component, lazy]
  - kind: page
    call: route
    unless: {-1: '^\['}
    path: 0
    handler: 1
  - kind: page
    call: index
    handler: 0
support:
  - call: layout
    code: 0
  - call: route
    where: {-1: '^\['}
    code: 1
  - files: ['**/app/root.*', '**/app/entry.client.*', '**/app/entry.server.*']
    exports: '*'
  - files: ['**/app/**']
    exports: [loader, clientLoader, action, clientAction, meta, links, headers, ErrorBoundary, HydrateFallback,
      shouldRevalidate]
examples:
  - files:
      src/App.tsx: |
        import { lazy } from "react";
        import { createBrowserRouter, Navigate, Route, Routes } from "react-router-dom";
        import { Guard, Home, Order, Shell } from "./pages";

        const Help = lazy(() => import("./Help"));

        export const App = () => (
          <Routes>
            <Route path="/" element={<Shell />}>
              <Route index element={<Home />} />
              <Route path="orders/:id" element={<Guard><Order /></Guard>} />
              <Route path="old" element={<Navigate to="/" />} />
            </Route>
          </Routes>
        );

        export const router = createBrowserRouter([
          { path: "/docs", element: <Shell />, children: [{ path: "help", element: <Help /> }] },
        ]);
      src/pages.tsx: |
        export const Guard = () => null, Home = () => null, Order = () => null, Shell = () => null;
      src/Help.tsx: |
        export default function HelpPage() {}
    surfaces:
      - page / -> Home
      - page /orders/:id -> Order
      - page /docs/help -> HelpPage
  - files:
      package.json: '{"devDependencies": {"@react-router/dev": "7"}}'
      app/routes.ts: |
        import { index, layout, prefix, route } from "@react-router/dev/routes";

        export default [layout("./shell.tsx", [index("home.tsx"), ...prefix("orders", [route(":id", "./order.tsx")])])];
      app/shell.tsx: export default function Shell() {}
      app/home.tsx: export default function Home() {}
      app/order.tsx: |
        export function loader() {}
        export default function Order() {}
    surfaces:
      - page / -> Home
      - page /orders/:id -> Order
    support: [Shell, loader]
