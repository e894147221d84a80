import jinja2
import pytest
from markupsafe import Markup

from lemmary.site.lean_jinja import Environment

SOURCE = """
{% macro twice(x) %}{{ x }}{{ caller() if caller else x }}{% endmacro %}
{{ value }} {{ value | e }} {{ (value | e) + "<" }} {{ twice(value) ~ "<" }}
{% block inner %}{% for x in [[value]] recursive %}
{% call twice(x) %}{{ loop(x) if x is sequence and x is not string else x }}{% endcall %}
{% endfor %}{% endblock %}
{% autoescape false %}{{ value }} {{ twice(value) }}{% endautoescape %}
{% set kept %}{{ value }}{% endset %}{{ kept }}
"""


class Word(str):
    def __html__(self):
        return "<b>own</b>"


@pytest.mark.parametrize(
    "value", ["".join(map(chr, range(300))), "&amp;", Markup("<i>&</i>"), Word("<"), 3, None]
)
def test_it_prints_what_jinja_does(value):
    ours, theirs = (kind(autoescape=True) for kind in (Environment, jinja2.Environment))
    expected = theirs.from_string(SOURCE).render(value=value)
    assert ours.from_string(SOURCE).render(value=value) == expected
