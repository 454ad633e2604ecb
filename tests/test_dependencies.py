"""What the source imports, what it declares and what is locked all agree."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions, version

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT


def requirements(file):
    return [Requirement(line) for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")]


def for_development():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    return [Requirement(line) for extra in project["optional-dependencies"].values() for line in extra]


def names(required):
    return {canonicalize_name(requirement.name) for requirement in required}


@pytest.fixture(scope="module")
def distributions():
    return packages_distributions()


def imported(paths, distributions):
    modules = set()
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    modules -= sys.stdlib_module_names | {"roc_core", "scripts", "tests"}
    return {canonicalize_name(distributions.get(module, [module])[0]) for module in modules}


def test_the_source_declares_exactly_what_it_imports(distributions):
    source = [*ROOT.glob("*.py"), *ROOT.glob("roc_core/**/*.py")]
    assert imported(source, distributions) == names(requirements("requirements.txt"))


def test_the_tests_declare_what_they_import(distributions):
    declared = names(requirements("requirements.txt") + for_development())
    assert imported(ROOT.glob("tests/**/*.py"), distributions) - declared == set()


def test_lower_bounds():
    declared = {requirement.name: requirement.specifier for requirement in requirements("requirements.txt")}
    assert all(any(bound.operator == ">=" for bound in bounds) for bounds in declared.values())
    assert "3.0.3" not in declared["flask"]  # A request's own size limit came with 3.1.
    assert "2.1.0" not in declared["urllib3"]  # read1 came with 2.2.


@pytest.mark.parametrize("name", ["dash", "plotly"])
def test_packages_whose_internals_are_used_stay_on_the_tested_minor_version(name):
    (allowed,) = (one.specifier for one in requirements("requirements.txt") if one.name == name)
    major, minor = map(int, version(name).split(".")[:2])
    assert version(name) in allowed
    assert f"{major}.{minor + 1}.0" not in allowed
    assert f"{major}.{minor - 1}.99" not in allowed


def test_one_script_knows_the_internals():
    internals = re.compile(r"dash_clientside|React(DOM)?[.;]|\.dash-|js-plotly|plotly_|_fullLayout")
    scripts = (ROOT / "assets").glob("*.js")
    assert [path.name for path in scripts if internals.search(path.read_text("utf-8"))] == ["internals.js"]


@pytest.mark.parametrize("python", ["3.11", "3.12"])
@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_lock_has_one_allowed_version_of_each(python, platform):
    system = {"python_version": python, "python_full_version": f"{python}.0", "sys_platform": platform}

    def applying(required):
        return [one for one in required if not one.marker or one.marker.evaluate(system)]

    pins = applying(requirements("constraints.txt"))
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    assert len(versions) == len(pins)
    for requirement in applying(requirements("requirements.txt") + for_development()):
        assert versions[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_lock_holds_only_pins_and_is_installed_from():
    for line in (ROOT / "constraints.txt").read_text().splitlines():
        assert re.fullmatch(r"#[^/]*|[\w.-]+==[\w.]+( ; [^/]+)?", line)
    for file in ("Makefile", "Dockerfile"):
        installs = re.findall(r"pip install .*(?:--editable|requirements\.txt).*", (ROOT / file).read_text())
        assert installs and all("constraints.txt" in install for install in installs)
