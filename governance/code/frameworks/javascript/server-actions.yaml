# The directive is React's, so it counts in any package, whichever framework serves it.
language: javascript
reader: server-actions
examples:
  - files:
      actions.ts: |
        // Orders
        "use server";

        function check() {}
        export async function payOrder() {}
        export const refundOrder = client.schema(schema).action(async () => {});
        const cancel = async () => {};
        export { cancel as cancelOrder };
        export type Result = { ok: boolean };
      form.tsx: |
        export function Form() {
          async function save() {
            'use server'
          }
          const label = () => "use server";
        }
    surfaces:
      - action payOrder -> payOrder
      - action refundOrder -> refundOrder
      - action cancel -> cancel
      - action save -> Form.save
