"""What can open a span, or code that shields one. Each group names a handler of the scanner."""

import re

from lemmary.reading.equations import ENVIRONMENTS

FACT_LABEL = r"[FALC][0-9]{1,4}"
END_MARKS = r"\\(?:qed|square|blacksquare|Box)"


def _balanced(depth: int) -> str:
    """TeX on one line, with its braces paired and nothing that needs a second look."""
    group = rf"|\{{{_balanced(depth - 1)}\}}" if depth else ""
    return rf"(?:[^$\\\n{{}}\[%`]++|\\.{group}|\[(?!\[))*+"


# Each alternative opens with a literal, which lets the engine skip over plain prose.
TOKEN = re.compile(
    rf"""
      \$(?![\s$]|{END_MARKS}\$)(?P<simple>{_balanced(3)})(?<![\s(])\$(?![0-9])
    | \$(?P<display>\$)
    | \$`(?P<quoted>[^`]++)`\$
    | \$(?P<dollar>)
    | \[\[\s*+(?P<target>[^\[\]|$\\\n]{{1,300}}+)\s*+
      (?:\\?\|(?P<label>
        (?:[^\[\]$\n]++|\$[^$]{{1,500}}+\$(?![0-9])|\[[^\[\]]*+\]|\[(?!\[)|\](?!\])|\$|\n(?!\n)
        ){{0,100}}+
      ))?\]\](?P<link>)
    | \[(?P<fact>{FACT_LABEL})\]
    | \[(?P<facts>{FACT_LABEL}(?:(?:,?\s+and\s|[,;])\s*+{FACT_LABEL})++)\]
    | \[(?P<half_link>
        \[(?!{FACT_LABEL}\]|[^\[\]]{{1,300}}+\](?:\(|,?\s*+\[(?!\[|{FACT_LABEL})))\s*+[^\W\d]
      | [a-z]++-[\w-]++\]\]
      )
    | \]\((?!\$)[^\s()\[]*+\)(?P<address>)
    | \\(?P<bracket>[(\[])
    | \\begin\{{(?P<environment>(?:{ENVIRONMENTS})\*?)\}}
    | \\(?P<reference>(?:eq)?ref\{{[^{{}}\n]{{1,200}}\}})
    | \\(?P<escape>[\\$`])
    | `(?P<ticks>`*+)
    | ~(?P<tildes>~~++)
    | <(?P<comment>!--)
    | <(?P<raw>script|style|pre|code)\b
    | <(?P<autolink>https?://[^\s<>]*+>)
    """,
    re.X,
)
