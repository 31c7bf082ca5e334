language: javascript
imports: [next]
manifests:
  package.json: '"next"\s*:'
  next.config.js: ''
  next.config.mjs: ''
  next.config.ts: ''
surfaces:
  - kind: page
    files: ['app/**/page.mdx', 'src/app/**/page.mdx', 'pages/**/*.mdx', 'src/pages/**/*.mdx']
    rename: &path
      - {from: '^(?:src/)?(?:app|pages)/|\.\w+$'}
      - {from: '(?:^|/)(?:page|route|index)$'}
      - {from: '(?:^|/)(?:\([^/]*\)|@[^/]*)(?=/|$)'}
      - {from: '\(\.+\)'}
  - kind: page
    files: ['app/**/page.*', 'src/app/**/page.*', '!page.*.*', '!**/_*/**']
    exports: default
    rename: *path
  - kind: route
    files: ['app/**/route.*', 'src/app/**/route.*', '!route.*.*', '!**/_*/**']
    exports: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS]
    rename: *path
  - kind: route
    files: [/pages/api/, src/pages/api/]
    exports: default
    rename: *path
  - kind: page
    files: [/pages/, src/pages/, '!_*', '!404.*', '!500.*']
    exports: default
    rename: *path
support:
  - files: [page.*, route.*, /pages/, src/pages/]
    exports: [generateMetadata, generateViewport, generateStaticParams, getServerSideProps, getStaticProps, getStaticPaths]
  - files: ['**/app/**/layout.*', '**/app/**/template.*', '**/app/**/loading.*', '**/app/**/error.*',
      '**/app/**/global-error.*', '**/app/**/not-found.*', '**/app/**/global-not-found.*', '**/app/**/forbidden.*',
      '**/app/**/unauthorized.*', '**/app/**/default.*', '**/app/**/sitemap.*', '**/app/**/robots.*',
      '**/app/**/manifest.*', '**/app/**/icon.*', '**/app/**/apple-icon.*', '**/app/**/opengraph-image.*',
      '**/app/**/twitter-image.*']
    exports: [default, generateMetadata, generateViewport, generateStaticParams, generateSitemaps, generateImageMetadata]
  - files: [/middleware.*, src/middleware.*, /proxy.*, src/proxy.*, instrumentation.*, instrumentation-client.*,
      mdx-components.*, '**/pages/_*', '**/pages/404.*', '**/pages/500.*']
    exports: '*'
examples:
  - files:
      package.json: '{"dependencies": {"next": "16"}}'
      app/layout.tsx: |
        export function generateMetadata() {}
        export default function Layout() {}
      app/(shop)/orders/[id]/page.tsx: |
        export default function OrderPage() {}
        export function generateStaticParams() {}
      app/(shop)/orders/table.tsx: |
        export default function Table() {}
      app/(shop)/orders/page.client.tsx: |
        export default function OrdersClient() {}
      app/api/upload/route.ts: |
        export const POST = uploader.configure({ size: 1 });
      app/api/auth/route.ts: |
        export const { GET } = handlers;
      app/api/orders/route.ts: |
        export async function GET() {}
        export const POST = withAuth(async () => {});
      pages/index.tsx: |
        const Home = () => null;
        export default Home;
      pages/_app.tsx: |
        export default function App() {}
      pages/api/ping.ts: |
        export default function handler() {}
      middleware.ts: |
        export function middleware() {}
    surfaces:
      - page /orders/[id] -> OrderPage
      - route GET /api/orders -> GET
      - route POST /api/orders -> POST
      - route POST /api/upload -> POST
      - route GET /api/auth
      - page / -> Home
      - route /api/ping -> handler
    support: [Layout, generateMetadata, generateStaticParams, App, middleware]
