# Findings that were here before gov was. `gov baseline` prunes this file, and `gov baseline --add` grows it.
# Each entry is one whole line, so that git can merge by keeping the lines of both sides.
version: 1
entries:
- {code: drift, path: "shop/cli.py", subject: "pay", detail: "fb7"}
- {code: unclaimed, path: "shop/cli.py", subject: "shop refund"}
- {code: drift, path: "src/tax.py", subject: "add_tax", detail: "fb704228d"}
