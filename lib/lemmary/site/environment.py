"""The Jinja environment of Lemmary's own templates."""

from collections.abc import Sequence
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, BytecodeCache

from lemmary import cache
from lemmary.reading.files import UNPRINTABLE
from lemmary.site import markers
from lemmary.site.addresses import ASSETS
from lemmary.site.lean_jinja import Environment

TEMPLATES = Path(__file__).parent / "templates"


class CompiledTemplates(BytecodeCache):
    """Compiling takes longer than a preview's whole rebuild. Jinja checks the source's hash."""

    def __init__(self, flavour: str) -> None:
        self.flavour = f"{flavour}-{jinja2.__version__}"

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := cache.load(f"templates/{self.flavour}-{bucket.key}", bytes):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        cache.store(f"templates/{self.flavour}-{bucket.key}", bucket.bytecode_to_string())


def environment(overrides: Sequence[str] = ()) -> jinja2.Environment:
    """A file `lemmary/NAME` in one of `overrides` replaces our template of that name."""
    own = jinja2.FileSystemLoader(TEMPLATES)
    env = Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.FileSystemLoader(overrides), own, jinja2.PrefixLoader({"original": own})]
        ),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,
        cache_size=-1,
        undefined=jinja2.StrictUndefined,
        bytecode_cache=CompiledTemplates(f"lemmary-{cache.code_digest('site')}"),
    )
    env.globals.update(ROOT=markers.ROOT, SCOPE=markers.SCOPE, LEVEL=markers.LEVEL, ASSETS=ASSETS)
    env.filters["printable"] = lambda text: UNPRINTABLE.sub("\ufffd", text)
    env.filters["grouped"] = "{:,}".format
    return env
