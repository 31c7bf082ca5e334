# A UI kit that is copied in brings more components than a product uses.
language: javascript
manifests: {components.json: '"aliases"\s*:'}
support:
  - files: ['**/components/ui/', '**/hooks/use-mobile.*', '**/hooks/use-toast.*']
examples:
  - files:
      components.json: '{"aliases": {"ui": "@/components/ui"}}'
      src/components/ui/card.tsx: export function CardFooter() {}
      src/components/order.tsx: export function Order() {}
    support: [CardFooter]
