language: javascript
imports: ['@nestjs']
manifests: {package.json: '"@nestjs/'}
routers:
  - decorator: Controller
    path: [path, 0]
mounts:
  - call: setGlobalPrefix
    on_router: true
    path: 0
    everywhere: true
  - call: enableVersioning
    on_router: true
    where: {type: URI}
    path: defaultVersion
    rename: [{from: '^(?=\d)', to: v}]
    everywhere: true
surfaces:
  - kind: route
    decorator: [Get, Post, Put, Patch, Delete, Head, Options, All]
    path: 0
    method: callee
  - kind: route
    decorator: Sse
    path: 0
    default_method: GET
  - kind: job
    decorator: [Cron, Interval, Timeout, Process, MessagePattern, EventPattern, SubscribeMessage]
    default_path: '{name}'
  - kind: job
    decorator: Processor
    where: {heading: WorkerHost}
    default_path: '{name}'
support:
  - decorator: [Module, Catch, OnEvent]
  - base: 'CanActivate|NestInterceptor|NestMiddleware|PipeTransform|ExceptionFilter|PassportStrategy|MigrationInterface'
examples:
  - files:
      package.json: '{"dependencies": {"@nestjs/common": "11"}}'
      src/main.ts: |
        app.setGlobalPrefix("api");
      src/orders.controller.ts: |
        import { Controller, Get, Module, Post } from "@nestjs/common";
        import { Cron } from "@nestjs/schedule";

        @Controller("orders")
        export class OrdersController {
          @Get(":id")
          read() {}

          @Post()
          create() {}

          @Cron("0 0 * * *")
          close() {}
        }

        @Module({ controllers: [OrdersController] })
        export class OrdersModule {}
    surfaces:
      - route GET /api/orders/:id -> OrdersController.read
      - route POST /api/orders -> OrdersController.create
      - job close -> OrdersController.close
    support: [OrdersModule]
