# Findings that were here before gov was. `gov baseline` prunes this file, and `gov baseline --add` grows it.
# Each entry is one whole line, so that git can merge by keeping the lines of both sides.
version: 1
entries:
- {code: drift, path: "governance/__main__.py", subject: "<module>", detail: "c4613ce1d170d64c61679"}
