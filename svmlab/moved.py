"""Released names that now live elsewhere. Imports, attributes and pickles still find them."""

import sys
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

MOVED = {
    "app.common.cache": "app.runtime.cache",
    "app.common.channel": "app.server.channel",
    "app.common.course": "app.pages.course",
    "app.common.drawing": "app.pages.drawing",
    "app.common.errands": "app.common.tasks",
    "app.common.errands:Errands": "app.common.tasks:Tasks",
    "app.common.errands:NoErrands": "app.common.tasks:NoTasks",
    "app.common.errands:PooledErrands": "app.runtime.cached_tasks:CachedTasks",
    "app.common.jobs": "app.server.pool",
    "app.common.language": "app.common.labels",
    "app.common.language:Percent": "app.common.numerals:Percent",
    "app.common.language:Problem": "app.common.text:FigureError",
    "app.common.language:Text": "app.common.text:Text",
    "app.common.language:number": "app.common.numerals:number",
    "app.common.markdown": "app.pages.markdown",
    "app.common.memory": "app.server.memory",
    "app.common.page": "app.pages.page",
    "app.common.warming": "app.server.warming",
    "app.common.wire": "app.runtime.encoding",
    "app.common.wire:LONGEST_REQUEST": "app.runtime.request:LONGEST_REQUEST",
    "app.common.wire:Request": "app.runtime.request:Request",
    "app.common.wire:plain": "app.common.fields:plain",
    "app.common.worker": "app.server.worker",
    "app.common:Problem": "app.common:FigureError",
    "svmlab.arrays:Labels": "svmlab.arrays:ClassLabels",
    "svmlab.capacity": "svmlab.lessons.capacity",
    "svmlab.conics": "svmlab.lessons.conics",
    "svmlab.cost": "svmlab.lessons.cost",
    "svmlab.datasets:MAX_POINTS": "svmlab.datasets.toy:MAX_POINTS",
    "svmlab.digits": "svmlab.datasets.digits",
    "svmlab.duality": "svmlab.lessons.duality",
    "svmlab.features": "svmlab.kernels.features",
    "svmlab.gram": "svmlab.kernels.gram",
    "svmlab.kernel_pca": "svmlab.methods.kernel_pca",
    "svmlab.metrics": "svmlab.evaluation.metrics",
    "svmlab.molecules": "svmlab.datasets.molecules",
    "svmlab.perceptron": "svmlab.methods.perceptron",
    "svmlab.polygons": "svmlab.lessons.polygons",
    "svmlab.preparation": "svmlab.evaluation.splits",
    "svmlab.preparation:Standardizer": "svmlab.evaluation.scaling:Standardizer",
    "svmlab.projection": "svmlab.lessons.projection",
    "svmlab.random_features": "svmlab.kernels.random_features",
    "svmlab.regression": "svmlab.methods.regression",
    "svmlab.ridge": "svmlab.methods.ridge",
    "svmlab.substring_scores": "svmlab.lessons.substring_scores",
    "svmlab.theory.experiment:Problem": "svmlab.theory.experiment:LearningProblem",
    "svmlab.theory:Problem": "svmlab.theory:LearningProblem",
    "svmlab.validation": "svmlab.evaluation.cross_validation",
}
"""Old → new, as "module" or "module:name". A name's own row beats its module's."""


def keep_old_names(name: str) -> None:
    """Call this at the end of a module that is still there, but has lost names or submodules."""
    module = sys.modules[name]
    # Set from here, so that a type checker still catches a misspelt import from that module.
    vars(module)["__getattr__"] = partial(_look_up, name)
    if hasattr(module, "__all__"):
        vars(module)["__all__"] += _lost_by(name)


def _lost_by(module: str) -> list[str]:
    return [old.partition(":")[2] for old in MOVED if old.startswith(f"{module}:")]


def _look_up(module: str, name: str) -> Any:
    if new := MOVED.get(f"{module}:{name}"):
        return resolve_name(new)
    if f"{module}.{name}" in MOVED:
        return import_module(f"{module}.{name}")
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _OldModules:
    """Python's import system asks this about any module that has no file."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        new = import_module(MOVED[old.__name__])
        if lost := _lost_by(old.__name__):  # it was split
            vars(old).update({k: v for k, v in vars(new).items() if not k.startswith("__")})
            vars(old).update({name: _look_up(old.__name__, name) for name in lost})
        else:
            sys.modules[old.__name__] = new


sys.meta_path.append(_OldModules())
