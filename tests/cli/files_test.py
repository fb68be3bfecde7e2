"""Input encodings and line endings, and outputs on failing file systems."""
import os
import resource
import stat
import unittest

from sandbox import FRAGMENT, MAGIC, Sandbox


class Inputs(Sandbox):
    def test_encodings_produce_same_module(self):
        clean = self.expect_success("a.frag -o -")
        for name, text in {
            "bom.frag": "\ufeff" + FRAGMENT,
            "crlf.frag": FRAGMENT.replace("\n", "\r\n"),
            "unended.frag": FRAGMENT.rstrip(),
            "comments.frag": "// Größe 光\n" + FRAGMENT + "/* — */",
            "дом/色 é.frag": FRAGMENT,
        }.items():
            with self.subTest(name):
                self.write_file(name, text)
                self.assertEqual(self.expect_success(f"'{name}' -o -"), clean)

    def test_included_file_with_a_byte_order_mark(self):
        version, rest = FRAGMENT.split("\n", 1)
        self.write_file("é.glsl", "\ufeff" + rest.replace("\n", "\r\n").rstrip())
        self.write_file("outer.frag", version + '\r\n#include "é.glsl"\r\n')
        self.assertEqual(self.expect_success("outer.frag -o -"), self.expect_success("a.frag -o -"))

    def test_utf16_input_is_reported(self):
        self.write_file("wide.frag", FRAGMENT.encode("utf-16"))
        self.expect_failure("wide.frag", "UTF-16")

    def test_long_input_from_a_pipe(self):
        padded = ("//" + "x" * 97 + "\n") * 3000 + FRAGMENT
        piped = self.expect_success("-fshader-stage=frag - -o -", input=padded.encode())
        self.assertEqual(piped, self.expect_success("a.frag -o -"))

    def test_unbounded_input_is_rejected(self):
        self.expect_failure("-fshader-stage=frag /dev/zero", "limit")

    def test_unreadable_inputs_are_named(self):
        self.expect_failure("absent.frag", "'absent.frag': No such file")
        (self.directory / "directory.frag").mkdir()
        self.expect_failure("directory.frag", "'directory.frag': Is a directory")


class Outputs(Sandbox):
    def setUp(self):
        super().setUp()
        self.write_file("out.spv", "old")

    def test_replaces_rather_than_overwrites(self):
        (self.directory / "out.spv").chmod(0o640)
        with open(self.directory / "out.spv", "rb") as reader:
            self.expect_success("a.frag -o out.spv")
            self.assertEqual(reader.read(), b"old")
        self.assertEqual(self.read_file("out.spv")[:4], MAGIC)
        self.assertEqual(stat.S_IMODE((self.directory / "out.spv").stat().st_mode), 0o640)
        self.assertEqual(self.list_files(), {*self.files, "out.spv"})

    def test_new_file_follows_the_umask(self):
        self.expect_success("a.frag -o new.spv", umask=0o027)
        self.assertEqual(stat.S_IMODE((self.directory / "new.spv").stat().st_mode), 0o640)

    def test_writes_through_symbolic_links(self):
        for link, target in ("link.spv", "out.spv"), ("dangling.spv", "made.spv"):
            (self.directory / link).symlink_to(target)
            self.expect_success(f"a.frag -o {link}")
            self.assertTrue((self.directory / link).is_symlink())
            self.assertEqual(self.read_file(target)[:4], MAGIC)

    def test_longest_name(self):
        self.expect_success("a.frag -o " + "x" * 255)

    def test_failures_keep_the_old_file(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.expect_failure("bad.frag -o out.spv -MD", "bad.frag:2:")
        self.expect_failure("a.frag -o out.spv", "File too large", preexec_fn=limit_file_size)
        self.expect_failure("a.frag -o out.spv -MD -MF absent/out.d", "absent/out.d")
        self.expect_failure("a.frag -o out.spv --reflect /dev/full", "No space left")
        self.expect_failure("-V a.frag -o out.spv --depfile /dev/full", "No space left")
        self.expect_failure("--link a.vert bad.frag -o program", "bad.frag:2:")
        self.assertFalse((self.directory / "program").exists())
        self.assertEqual(self.read_file("out.spv"), b"old")

    def test_full_standard_output(self):
        with open("/dev/full", "wb") as full:
            self.expect_failure("a.frag -o -", "No space left", stdout=full)
            self.expect_failure("--help", "No space left", stdout=full)

    def test_devices_and_pipes_are_written_in_place(self):
        module = self.expect_success("a.frag -o -")
        self.assertEqual(self.expect_success("a.frag -o /dev/stdout"), module)
        self.assertEqual(self.expect_success("a.frag -o /dev/fd/1"), module)
        with open(self.directory / "out.spv", "ab") as appended:
            self.expect_success("a.frag -o /dev/stdout", stdout=appended)
        self.assertEqual(self.read_file("out.spv"), b"old" + module)

        os.mkfifo(self.directory / "pipe")
        with open(os.open(self.directory / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            self.expect_success("a.frag -o pipe")
            self.assertEqual(reader.read(), module)
        self.assertTrue((self.directory / "pipe").is_fifo())
        self.assertEqual(self.expect_success("a.frag -o /dev/null"), b"")


class Collisions(Sandbox):
    def test_outputs_of_one_input(self):
        (self.directory / "dangling").symlink_to("same")
        (self.directory / "alias").symlink_to(".")
        for arguments in ("a.frag -o same --reflect same", "a.frag -o same -MD -MF ./same",
                          "a.frag -o dangling --reflect alias/same",
                          "a.frag -o same --check=all --check-table=same",
                          "a.frag -o same --check=all --reflect same.sites.json",
                          "a.frag -o same --save-program same",
                          "--link a.vert a.frag -o new/ --reflect new/../new/./vert.spv",
                          "-V a.frag --depfile frag.spv", "-V a.vert a.frag -o same"):
            with self.subTest(arguments):
                self.expect_failure(arguments, "would replace another output")
        self.assertFalse((self.directory / "new").exists())

    def test_outputs_of_several_inputs(self):
        self.write_file("other/a.frag", FRAGMENT.replace("0.5", "2.0"))
        self.write_file("a.frag.spv", "old")
        self.expect_failure("-c a.vert a.frag other/a.frag",
                            "'a.frag.spv' would replace another output")
        self.assertEqual(self.read_file("a.frag.spv"), b"old")

    def test_identical_outputs_and_devices_do_not_collide(self):
        self.expect_success("-c a.frag ./a.frag")
        self.assertEqual(self.read_file("a.frag.spv")[:4], MAGIC)
        self.expect_success("-V a.vert a.frag -o /dev/null")
        with open(self.directory / "text", "wb") as text:
            self.expect_success("-E a.vert a.frag", stdout=text)
        self.assertEqual(self.read_file("text").count(b"#version"), 2)

    def test_inputs_of_every_kind(self):
        self.expect_success("--gl --gl-separable a.frag --save-program program")
        self.write_file("limits.conf", "MaxLights 32\n")
        self.write_file("a.frag.spvasm", "; assembly\n")
        self.write_file("a.frag.spv", "\n")
        self.write_file("later.frag", '#version 450\n#include "a.frag.spv"\nvoid main() {}\n')
        os.link(self.directory / "a.frag", self.directory / "hard_link")
        expected = {name: self.read_file(name) for name in self.list_files()}
        for arguments in ("--load-program program --reflect program -o out",
                          "--load-program program --save-program program",
                          "-flimit-file limits.conf a.frag -o limits.conf",
                          "-V limits.conf a.frag -o limits.conf", "a.frag -o hard_link",
                          "-S a.frag a.frag.spvasm", "-c a.frag later.frag"):
            with self.subTest(arguments):
                self.expect_failure(arguments, "would replace the input")
        with open(self.directory / "a.frag", "rb") as source:
            self.expect_failure("-fshader-stage=frag - -o a.frag", "would replace the input",
                                input=None, stdin=source)
        self.assertEqual({name: self.read_file(name) for name in self.list_files()}, expected)

    def test_array_name_is_a_c_identifier(self):
        for name in "my-shader", "a.frag", "2d", "''", "'a b'", "default":
            self.expect_failure(f"-V a.frag --vn {name} -o a.h", "expected a C identifier")
        self.expect_success("-V a.frag --vn _blur2 -o a.h")
        self.assertIn(b"const uint32_t _blur2[]", self.read_file("a.h"))


class Dependencies(Sandbox):
    def setUp(self):
        super().setUp()
        self.write_file(
            "my shader.frag", '#version 450\n#include "#1 $é:.h"\n#include "#1 $é:.h"\n'
            "void main() {}\n")
        self.write_file("#1 $é:.h", "\n")

    def test_names_are_escaped_and_listed_once(self):
        self.assertEqual(self.expect_success("-M 'my shader.frag' -MT 'a $b'").decode(),
                         "a\\ $$b: my\\ shader.frag \\#1\\ $$é\\:.h\n")
        self.write_file("line\nbreak.frag", FRAGMENT)
        self.expect_failure("-MD 'line\nbreak.frag'", "dependency file")

    def test_unescapable_names_are_rejected(self):
        for name in "a;b.h", "a|b.h", "lib(a.h)":
            self.write_file(name, "\n")
            self.write_file("odd.frag", f'#version 450\n#include "{name}"\nvoid main() {{}}\n')
            self.expect_failure("-MD odd.frag", "dependency file")
        self.write_file("files (x86)/a.frag", FRAGMENT)
        self.write_file("Makefile",
                        self.expect_success("-M 'files (x86)/a.frag' -MT out") + b"\ttouch $@\n")
        self.expect_success("", program="make")
        self.expect_success("--question", program="make")

    def test_equals_sign_works_or_is_rejected(self):
        self.write_file("os=linux/a.frag", FRAGMENT)
        self.expect_failure("-MD os=linux/a.frag", "'=' as an assignment")
        self.expect_failure("-MD a.frag -o os=linux/a.spv", "'=' as an assignment")
        self.write_file("os=linux/a.h", "\n")
        self.write_file("b.frag", '#version 450\n#include "os=linux/a.h"\nvoid main() {}\n')
        self.expect_success("-MD b.frag -o b.spv")
        self.write_file("Makefile", "include b.spv.d\nb.spv:\n\ttrue\n")
        self.expect_success("--question", program="make")
        later = (self.directory / "b.spv").stat().st_mtime + 1
        os.utime(self.directory / "os=linux/a.h", (later, later))
        self.assertEqual(self.run_program("--question", program="make").returncode, 1)

    def test_make_reads_dependency_file(self):
        self.expect_success("-MD 'my shader.frag' -o 'my out.spv' -MF rules.d")
        self.write_file("Makefile", "include rules.d\nmy\\ out.spv:\n\ttrue\n")
        self.expect_success("--question", program="make")
        later = (self.directory / "my out.spv").stat().st_mtime + 1
        os.utime(self.directory / "#1 $é:.h", (later, later))
        self.assertEqual(self.run_program("--question", program="make").returncode, 1)

    def test_each_linked_module_depends_on_every_source(self):
        self.expect_success("--link a.frag a.vert -o out/ -MD -MF out.d")
        self.assertEqual(self.read_file("out.d"),
                         b"out/vert.spv: a.frag a.vert\nout/frag.spv: a.frag a.vert\n")


if __name__ == "__main__":
    unittest.main()
