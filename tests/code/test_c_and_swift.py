"""Resolution in C, C++ and Swift, beyond the cases that every language shares."""

import pytest
from samples import drift, spec

MARK = "// @story faq\n"
CASES = {
    "a table of callbacks in another file": {
        "a.c": "extern int (*table[])(void);\n" + MARK + "int main(void) { return table[0](); }\n",
        "b.c": "static int one(void) { return 1; }\nint (*table[])(void) = { one };\nint idle(void) { return 0; }\n",
    },
    "branches that open the same block": {
        "a.c": MARK + "int main(void) {\n#ifdef A\n if (a()) {\n#else\n if (b()) {\n#endif\n }\n}\n",
        "b.c": "int a(void) { return 0; }\nint b(void) { return 0; }\nint idle(void) { return 0; }\n",
    },
    "macros that define, paste and loop": {
        "a.c": "#define RUN(x) cmd_##x()\nstatic void cmd_go(void) {}\n"
        + MARK
        + "int main(void) { RUN(go); EACH(int, i) { made(); } }\n",
        "b.c": "static void inner(void) {}\nDEFINE(made) { inner(); }\nint idle(void) { return 0; }\n",
    },
    "an included source file": {
        "a.c": '#include "b.c"\n' + MARK + "int main(void) { return one(); }\n",
        "b.c": "static int one(void) { return 1; }\nstatic int idle(void) { return 0; }\n",
    },
    "operators and nested classes": {
        "a.cc": MARK + "int main() { Page a; return a == a; }\n",
        "a.h": "class Page { class Row { void f(); }; operator bool() const; };\n",
        "b.cc": "static bool same() { return true; }\nstatic void g() {}\nstatic bool h() { return true; }\n"
        "bool operator==(const Page& a, const Page& b) { return same(); }\n"
        "void Page::Row::f() { g(); }\nPage::operator bool() const { return h(); }\nvoid idle() {}\n",
    },
    "overloads outside and inside their class": {
        "a.cc": MARK + "int main() { Page().f(); }\n",
        "b.h": "void one() {}\nvoid Page::f(int) { one(); }\nclass Page { void f() {} };\nvoid idle() {}\n",
    },
    "a class that a macro opens": {
        "a.cc": MARK + "int main() { Page().f(); }\n",
        "b.h": "void one() {}\nCLASS(Page) {\n  void f() { one(); }\n};\nvoid idle() {}\n",
    },
    "a namespace that shares a local name": {
        "a.cc": "int text;\n" + MARK + "int main() { text::one(); }\n",
        "b.cc": "namespace text { void one() {} void idle() {} }\n",
    },
    "a trailing return type": {
        "a.cc": MARK + "auto make() -> Page { return {}; }\n",
        "b.h": "class Page {};\nvoid idle() {}\n",
    },
    "a private function, an operator and an initialiser": {
        "a.swift": MARK + 'func run() { idle(); _ = 1 <> 2; _ = Data(hex: "") }\n',
        "b.swift": "private func idle() {}\nfunc <> (a: Int, b: Int) -> Int { a }\n",
        "c.swift": "extension Data {\n  init(hex: String) { self.init() }\n}\n",
    },
}


@pytest.mark.parametrize("case", CASES)
def test_only_the_idle_function_is_drift(repo, case):
    repo.write({"specs/s.yaml": spec("faq")} | CASES[case])
    (path,) = (path for path in CASES[case] if path.startswith("b."))
    assert drift(repo) == [f"{path} idle"]


def test_a_c_file_whose_braces_do_not_pair_up_is_unparsed(repo):
    repo.write({"specs/s.yaml": spec("faq"), "a.c": MARK + "int main(void) {}\n", "b.c": "int f(void) { if (1) {\n"})
    assert [line.split()[:3] for line in repo.findings()] == [["warning", "unparsed", "b.c"]]
