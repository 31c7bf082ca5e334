language: javascript
imports: ['@trpc/server']
manifests: {package.json: '"@trpc/server"\s*:'}
reader: trpc
examples:
  - files:
      package.json: '{"dependencies": {"@trpc/server": "11"}}'
      root.ts: |
        import { createTRPCRouter, mergeRouters, open } from "./trpc";
        import { ordersRouter } from "./orders";
        import users from "./users";

        const status = createTRPCRouter({ ping: open.query(() => "pong") });
        export const appRouter = mergeRouters(status, createTRPCRouter({ orders: ordersRouter, users }));
        export const adminRouter = createTRPCRouter({
          logs: lazy(() => import("./logs").then((module) => module.logsRouter)),
          keys: lazy(() => import("./keys")),
        });
      logs.ts: |
        export const logsRouter = router({ tail: procedure.query(() => []) });
      keys.ts: |
        export default router({ rotate: procedure.mutation(() => {}) });
      orders.ts: |
        import { t } from "./trpc";
        import { refundOrder } from "./refund";

        const count = t.procedure.query(() => 1);
        const live = { watch: t.procedure.subscription(async function* () {}) };
        export const ordersRouter = t.router({
          list: t.procedure.input(schema).query(async () => db.query(sql)),
          refund: refundOrder,
          count,
          notes: t.router({ add: t.procedure.mutation(addNote) }),
          ...live,
        });
      refund.ts: |
        export const refundOrder = adminProcedure.input(schema).mutation(async () => {});
        export const rows = pool.query(sql);
      users.ts: |
        export default { me: publicProcedure.query(() => null) } satisfies TRPCRouterRecord;
    surfaces:
      - procedure ping
      - procedure orders.list
      - procedure orders.refund -> refundOrder
      - procedure orders.count
      - procedure orders.notes.add
      - procedure orders.watch
      - procedure users.me
      - procedure logs.tail
      - procedure keys.rotate
