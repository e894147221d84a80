"""Tokens to trees. Notation that is unknown, or has two readings, is refused."""

from collections.abc import Callable
from fractions import Fraction

from lemmary.checks.relations import limits
from lemmary.checks.relations import vocabulary as tex
from lemmary.checks.relations.chains import Link, chains, is_bare_name, signs
from lemmary.checks.relations.cursor import Cursor
from lemmary.checks.relations.errors import Undecided
from lemmary.checks.relations.layout import trimmed
from lemmary.checks.relations.tokens import Tokens, closing, is_wrapped, spell, split
from lemmary.checks.relations.tree import Name, Node, Stage, node

Postfix = tuple[str, tuple[Node, ...]]

_ENCLOSURES = {r"\lfloor": (r"\rfloor", "floor"), r"\lceil": (r"\rceil", "ceiling")}
_COUNTERS = frozenset("ijklmn") | {r"\ell"}


def expression(tokens: Tokens, depth: int = 0) -> Node:
    parts = split(tokens, {r"\bmod"})
    trees = [Reader(part, depth).whole() for part in parts]
    if len(trees) == 1:
        return trees[0]
    if len(trees) > 2 or any(tree.kind == "sum" for tree in trees):
        raise Undecided("\\bmod beside a sum has two readings: add brackets.")
    return node("remainder", *trees)


def is_expression(tokens: Tokens) -> bool:
    try:
        expression(tokens)
    except Undecided:
        return False
    return True


def expressions(tokens: Tokens, depth: int) -> tuple[Node, ...]:
    return tuple(expression(part, depth) for part in split(tokens, {","}))


def relation(link: Link, depth: int = 0) -> Node:
    """Its parts are the left sides, the sign, the right side, and a modulus or None."""
    if link.doubt:
        raise Undecided(link.doubt)
    sign, lefts, rights = (
        link.sign.text,
        expressions(link.left, depth),
        expressions(link.right, depth),
    )
    right, modulus = rights[0], None
    if len(rights) > 1:
        if sign != "=" or not is_bare_name(link.left):
            raise Undecided("A list on the right of a relation has two readings.")
        sign, right = r"\in", node("set", rights)
    if link.modulus:
        bracketed = is_wrapped(link.modulus, "(")
        modulus = expression(link.modulus[2:-1] if bracketed else link.modulus[1:], depth)
    elif sign.endswith(r"\equiv"):
        raise Undecided("\\equiv needs a modulus: write \\pmod n.")
    return node("relation", lefts, sign, right, modulus)


def _chains(tokens: Tokens) -> list[list[Link]]:
    parts = [part for part in map(trimmed, split(tokens, {tex.WORDS + "and", r"\quad"})) if part]
    if not parts or not all(map(signs, parts)):
        raise Undecided(f"The condition {spell(tokens)} cannot be read.")
    return [chain for part in parts for chain in chains(part)]


def condition(tokens: Tokens, depth: int = 0) -> Node:
    return node("all", tuple(relation(link, depth) for c in _chains(tokens) for link in c))


def name(tokens: Tokens, depth: int = 0) -> Name | None:
    """The name that the tokens are, if they are one and nothing more."""
    if not tokens or not tex.is_name(tokens[0].text):
        return None
    reader = Reader(tokens, depth)
    found, power = reader.name()
    return None if power or reader.peek() else found


def _variables(tokens: Tokens, depth: int) -> list[str]:
    names = [name(part, depth) for part in split(tokens, {","})]
    return [found.key for found in names if found] if all(names) else []


def stages(tokens: Tokens, depth: int, counting: bool) -> tuple[Stage, ...]:
    """The loops and filters of `i \\in S`, `1 \\le i < j \\le n`, `d \\mid n` or a bare `i`.

    `counting` says that the variables must be whole numbers, as they are under a sum.
    """
    if variables := _variables(tokens, depth):
        return tuple(Stage("indices", variable) for variable in variables)
    found: list[Stage] = []
    for chain in _chains(tokens):
        tests = tuple(relation(link, depth) for link in chain)
        known = {stage.variable for stage in found}
        sides = [_variables(side, depth) for side in (chain[0].left, *(c.right for c in chain))]
        fresh = [[variable for variable in side if variable not in known] for side in sides]
        _, sign, right, _ = tests[0].parts
        if len(chain) == 1 and sign in ("=", r"\in") and fresh[0] and fresh[0] == sides[0]:
            members = right if sign == r"\in" else node("set", (right,))
            found += [Stage("members", variable, (members,)) for variable in fresh[0]]
            continue
        if len(chain) > 1 and all(link.sign.text in tex.ASCENDING for link in chain):
            ends = (tests[0].parts[0][0], tests[-1].parts[2])
            for variable in (variable for side in fresh[1:-1] for variable in side):
                found.append(Stage("between" if counting else "indices", variable, ends))
        else:
            # A sum over p | n runs over primes, by custom.
            divisors = counting and sign == r"\mid" and not {"p", "q"} & {*fresh[0]}
            kind = "divisors" if divisors else "above" if sign in tex.DESCENDING else "indices"
            found += [Stage(kind, variable, (right,)) for variable in fresh[0]]
            found += [Stage("unless given", variable) for variable in fresh[1]]
        found.append(Stage("filter", "", (node("all", tests),)))
    if not any(stage.variable for stage in found):
        raise Undecided(f"{spell(tokens)} names no variable.")
    return tuple(found)


def quantifier(tokens: Tokens, body: Tokens) -> tuple[Stage, ...]:
    """The stages of "for all …", or none if a part of it could be a claim of its own."""
    try:
        found = stages(tokens, 0, counting=False)
        links = [link for chain in _chains(tokens) for link in chain] if signs(tokens) else []
    except Undecided:
        return ()
    variables = {stage.variable for stage in found if stage.kind not in ("filter", "unless given")}
    about_them = all(variables & {token.text for token in link.tokens()} for link in links)
    return found if about_them and variables <= {token.text for token in body} else ()


def _counts(below: Tokens, body: Tokens) -> bool:
    """Whether the variable under a maximum is a letter for counting, or an index up to one."""
    sides = split(below, tex.ASCENDING)
    if len(sides) > 2 and all(t.text in _COUNTERS | {","} for side in sides[1:-1] for t in side):
        return True
    if len(sides) != 3 or not any(token.text in _COUNTERS | {"N"} for token in sides[2]):
        return False
    return any(
        token.text == "_" and spell(sides[1]) in {t.text for t in body[at : closing(body, at) + 1]}
        for at, token in enumerate(body[:-1], 1)
    )


def _refusal(reason: str) -> Node:
    return node("refuse", reason)


def _or_refusal(read: Callable[[], Node]) -> Node:
    """Put off a refusal: a check may give a value to the notation as a whole."""
    try:
        return read()
    except Undecided as error:
        return _refusal(str(error))


def _applied(tree: Node, postfixes: list[Postfix]) -> Node:
    for kind, parts in postfixes:
        tree = node(kind, tree, *parts)
    return tree


def _is_whole_number(tree: Node) -> bool:
    return tree.kind == "number" and not tree.parts[1]


class Reader(Cursor):
    """Recursive descent over the tokens of one expression."""

    def __init__(self, tokens: Tokens, depth: int) -> None:
        super().__init__(tokens)
        self.last_factor = 0
        self.depth = depth + 1
        self.bars: list[str] = []
        self.indices: list[str] = []
        """The variables of the big operators read so far."""

    def whole(self) -> Node:
        tree = self.sum()
        if self.peek():
            raise self.unexpected()
        return tree

    def sum(self) -> Node:
        terms = [(self.take("+", "-") or "+", self.product())]
        while operator := self.take("+", "-", *tex.SET_OPERATORS):
            # In `\sum_i a_i + b_i`, b_i may or may not be meant to stand under the sum.
            indices = tuple(self.indices)
            term = self.product()
            terms.append((operator, node("outside", indices, term) if indices else term))
        operators = {operator for operator, _ in terms[1:]}
        if operators & tex.SET_OPERATORS:
            if len(operators) > 1 or terms[0][0] == "-":
                raise Undecided("Mixed set operations have two readings: add brackets.")
            return node("sets", operators.pop(), tuple(term for _, term in terms))
        if len(terms) == 1:
            return terms[0][1] if terms[0][0] == "+" else node("negative", terms[0][1])
        return node("sum", tuple(terms))

    def product(self) -> Node:
        factors = [("", self.factor())]
        while (operator := self.take(r"\cdot", r"\times", "/")) or self.starts_factor():
            if factors[-1][0] == "/" and operator in ("", "/"):
                raise Undecided("A quotient such as a/bc has two readings: write \\frac.")
            if not operator and (self.peek() in (*tex.DIGITS, ".") or self.tokens[self.at].gap):
                raise Undecided("Two terms stand side by side: write \\cdot for a product.")
            negative = operator and self.take("-")
            start = self.at
            factor = self.factor(tight=operator == "/")
            self.last_factor = start
            mixed = factor.kind == "fraction" and all(map(_is_whole_number, factor.parts))
            if mixed and not operator and factors[-1][1].kind == "number":
                raise Undecided("A number before a fraction has two readings: write \\cdot or +.")
            factors.append((operator, node("negative", factor) if negative else factor))
        return node("product", tuple(factors)) if len(factors) > 1 else factors[0][1]

    def starts_factor(self) -> bool:
        text = self.peek()
        if text in tex.BARS:
            side = self.tokens[self.at].side
            return side > 0 or (side == 0 and self.bars[-1:] != [text])
        return bool(text) and text not in tex.OPERATORS

    def factor(self, tight: bool = False) -> Node:
        """`tight` forbids a factor that may turn out to be a product, as `a(b+c)` may."""
        self.depth += 1
        if self.depth > 3 * limits.NESTING:
            raise Undecided(f"It nests more than {limits.NESTING} deep.")
        text = self.peek()
        if text in tex.BIG_OPERATORS and (self.peek(1) in ("_", "^") or text not in tex.FUNCTIONS):
            tree = self.big_operator()
        elif text in tex.FUNCTIONS:
            tree = self.function()
        elif tex.is_name(text):
            tree = self.named(tight)
        else:
            tree = _applied(self.primary(), self.postfixes())
        self.depth -= 1
        return tree

    def operand(self) -> Node:
        return expression(self.argument(), self.depth)

    def power(self, exponent: Tokens) -> list[Postfix]:
        if not exponent:
            return []
        if spell(exponent) == r"\top":
            return [("transpose", ())]
        if spell(exponent) in (r"-\top", "-T"):
            return [*self.power(exponent[1:]), ("power", (node("number", Fraction(-1), 0),))]
        if is_wrapped(exponent, "(") and len(exponent) == 3:
            raise Undecided("A superscript such as (k) may be a label, a derivative or a power.")
        kind = "power or transpose" if spell(exponent) == "T" else "power"
        return [(kind, (expression(exponent, self.depth),))]

    def postfixes(self) -> list[Postfix]:
        below, above = self.scripts()
        found: list[Postfix] = [("entry", expressions(below, self.depth))] if below else []
        found += self.power(above)
        if self.take("!"):
            found.append(("factorial", ()))
            found += self.power(self.argument() if self.take("^") else ())
        return found

    def name(self) -> tuple[Name, Tokens]:
        """A name with its primes, star and subscript, and the exponent that it carries."""
        base = self.peek()
        self.at += 1
        while self.take("'"):
            base += "'"
        below, above = self.scripts()
        mentions = {token.text for token in below}
        if spell(above) in ("*", "+", "-", "'", r"\dagger") or is_wrapped(above, "("):
            mentions |= {token.text for token in above}
            base += "'" if spell(above) == "'" else f"^{{{spell(above)}}}"
            above = ()
        if not below:
            return Name(base, base, (), frozenset(mentions)), above
        try:
            indices = expressions(below, self.depth)
        except Undecided:
            indices = ()
        return Name(
            f"{base}_{{{spell(below)}}}", base, indices, frozenset({base, *mentions})
        ), above

    def named(self, tight: bool) -> Node:
        found, exponent = self.name()
        head = node("name", found)
        if found.base in tex.INDICATORS and not exponent and self.peek() in ("(", "[", r"\{"):
            return node("indicator", condition(self.bracket()[0], self.depth))
        if exponent or self.peek() not in ("(", "[", r"\{"):
            is_operator = found.base in tex.NAMED_OPERATORS or found.base.startswith(r"\operator")
            if is_operator and not exponent and tex.is_name(self.peek()):
                return node("call", found, (self.bare_argument(found.base),), None)
            return _applied(head, self.power(exponent) + self.postfixes())
        start = self.at
        content, ends = self.bracket()
        written = self.tokens[start : self.at]
        mentions = found.mentions | {found.base, *(token.text for token in content)}
        notation = Name(found.key + spell(written), found.key, (), mentions)
        call = _or_refusal(lambda: self.call(found, content))
        postfixes = self.postfixes()
        product = _refusal(f"{found.key} is no function, and {notation.key} may be no product.")
        if call.kind == "call" and not tight and call.parts[2] is None and ends in ("()", "[]"):
            arguments = call.parts[1]
            if len(arguments) > 1 or arguments[0].kind not in ("name", "number"):
                group = (
                    node("group", arguments[0]) if len(arguments) == 1 else node("tuple", arguments)
                )
                product = node("product", (("", head), ("", _applied(group, postfixes))))
        called = _applied(node("notation", notation, call), postfixes)
        return node("call or product", found, notation, called, product)

    def call(self, head: Name, content: Tokens) -> Node:
        parts = split(content, {r"\mid"})
        if len(parts) > 2:
            raise Undecided("It is conditioned twice.")
        sides = [
            (condition(part, self.depth),)
            if signs(part)
            else tuple(expression(each, self.depth) for each in split(part, {",", ";"}))
            for part in parts
        ]
        return node("call", head, sides[0], sides[1] if len(sides) > 1 else None)

    def function(self) -> Node:
        function = self.peek()
        self.at += 1
        extra = (self.operand(),) if function == r"\log" and self.take("_") else ()
        if self.peek() not in ("(", "[", r"\{"):
            return node("function", function, (self.bare_argument(function), *extra))
        content, ends = self.bracket()
        if ends == r"\{\}" and function in tex.BIG_OPERATORS:
            arguments: tuple[Node, ...] = (self.set(content),)
        elif ends in ("()", "[]", r"\{\}"):
            arguments = expressions(content, self.depth)
        else:
            raise Undecided(f"The brackets after {function} do not match.")
        if (ends != "()" and len(arguments) > 1) or (extra and len(arguments) > 1):
            raise Undecided(f"The arguments of {function} need round brackets.")
        postfixes = self.postfixes()
        if postfixes and function in (r"\log", r"\sin", r"\cos", r"\tr"):
            raise Undecided(f"{function}(x)^2 has two readings: add brackets.")
        if function == r"\log" and len(arguments) > 1:
            raise Undecided("\\log takes one argument.")
        return _applied(node("function", function, arguments + extra), postfixes)

    def bare_argument(self, function: str) -> Node:
        """The argument in `\\log x`, which ends where no other reading is possible."""
        argument = self.factor(tight=True)
        operator = self.peek() if self.peek() in (r"\cdot", r"\times", "/") else ""
        follows = self.peek(1 if operator else 0)
        ends = follows in tex.FUNCTIONS or (operator and function in (r"\det", r"\tr"))
        if (operator or self.starts_factor()) and not ends:
            raise Undecided(f"Where the argument of {function} ends is unclear: add brackets.")
        return argument

    def big_operator(self) -> Node:
        operator = self.peek()
        self.at += 1
        below, above = self.scripts()
        if not below:
            raise Undecided(f"{operator} has no index.")
        counting = operator in (r"\sum", r"\prod") or _counts(below, self.tokens[self.at :])
        loops = stages(below, self.depth, counting)
        if above:
            sides = split(below, {"="})
            if len(sides) != 2 or any(stage.kind != "members" for stage in loops):
                raise Undecided(f"The limits of {operator} cannot be read.")
            ends = (expression(sides[1], self.depth), expression(above, self.depth))
            loops = tuple(Stage("from to", stage.variable, ends) for stage in loops)
        variables = [stage.variable for stage in loops if stage.variable]
        start = self.at
        body = self.product()
        if operator != r"\sum" and body.kind == "product":
            later = {token.text for token in self.tokens[start + 1 : self.at]}
            last = {token.text for token in self.tokens[self.last_factor : self.at]}
            constant = last.isdisjoint(variables)
            if later & tex.BIG_OPERATORS or (constant and operator == r"\prod"):
                raise Undecided(f"Where {operator} ends is unclear: add brackets.")
        self.indices += [s.variable for s in loops if s.variable and s.kind != "unless given"]
        return node("big operator", operator, loops, body)

    def primary(self) -> Node:
        text = self.peek()
        if text in tex.DIGITS or (text == "." and self.peek(1) in tex.DIGITS):
            return self.number()
        if text in tex.BARS:
            return self.barred()
        if text in tex.OPENING:
            return self.bracketed()
        if text in tex.MATRICES or text in (r"\begin{array}", r"\begin{cases}"):
            return self.environment()
        if self.take(r"\frac"):
            return self.fraction()
        if self.take(r"\binom"):
            return node("function", text, (self.operand(), self.operand()))
        if self.take(r"\sqrt"):
            degree = (expression(self.bracket()[0], self.depth),) if self.peek() == "[" else ()
            return node("function", text, (self.operand(), *degree))
        if self.take(r"\#"):
            return node("function", text, (self.factor(tight=True),))
        if self.take(r"\dots"):
            return node("dots")
        if self.take(r"\infty"):
            return node("infinity")
        if self.take(r"\emptyset"):
            return node("set", ())
        raise self.unexpected()

    def fraction(self) -> Node:
        top, bottom = self.argument(), self.argument()
        if top[0].text == bottom[0].text == "d" and bottom[1:] and tex.is_name(bottom[1].text):
            raise Undecided("A fraction such as d/dx may be a derivative.")
        return node("fraction", expression(top, self.depth), expression(bottom, self.depth))

    def barred(self) -> Node:
        bar = self.peek()
        self.at += 1
        self.bars.append(bar)
        inside = self.sum()
        self.bars.pop()
        if not self.take(bar):
            raise self.unexpected()
        if bar == "|":
            return node("function", bar, (inside,))
        below, above = self.scripts()
        if spell(below) in ("", "2", "F"):
            norm = node("norm", inside, spell(below))
        elif any(map(str.isupper, spell(below))):
            norm = node("weighted norm", inside, expression(below, self.depth))
        else:
            norm = node("p-norm", inside, expression(below, self.depth))
        return _applied(norm, self.power(above))

    def bracketed(self) -> Node:
        opening = self.peek()
        content, ends = self.bracket()
        if ends == r"\{\}":
            return self.set(content)
        parts = expressions(content, self.depth)
        if ends in ("()", "{}", "[]") and len(parts) == 1:
            return node("square brackets" if ends == "[]" else "group", parts[0])
        if ends == "()":
            return node("tuple", parts)
        if ends in ("[]", "[)", "(]") and len(parts) == 2:
            return node("interval", *parts, ends)
        if ends == r"\langle\rangle" and len(parts) == 2:
            return node("function", opening, parts)
        if opening in _ENCLOSURES and ends == opening + _ENCLOSURES[opening][0]:
            return node("function", opening, parts)
        raise Undecided(f"confirm does not read these brackets: {ends}.")

    def set(self, content: Tokens) -> Node:
        for separator in (":", r"\mid"):
            member, *rest = split(content, {separator})
            test = content[len(member) + 1 :]
            if rest and len(signs(member)) == 1:
                loops = stages(member, self.depth, counting=False)
                if [stage.kind for stage in loops] == ["members"]:
                    return node("subset", loops[0], condition(test, self.depth))
            elif rest:
                loops = stages(test, self.depth, counting=False)
                return node("image", expression(member, self.depth), loops)
        return node("set", expressions(content, self.depth) if content else ())

    def environment(self) -> Node:
        opening = self.peek()
        content = self.bracket()[0]
        if opening == r"\begin{array}" and content:
            content = content[closing(content, 0) + 1 :]
        rows = [split(row, {"&"}) for row in split(content, {"\\\\"}) if row]
        if opening == r"\begin{cases}":
            return node("cases", tuple(map(self.case, rows)))
        if len({len(row) for row in rows}) != 1:
            raise Undecided("The rows of a matrix differ in length.")
        entries = tuple(tuple(expression(cell, self.depth) for cell in row) for row in rows)
        matrix = node("matrix", entries)
        return node("function", r"\det", (matrix,)) if opening == r"\begin{vmatrix}" else matrix

    def case(self, row: list[Tokens]) -> tuple[Node, Node | None]:
        if len(row) != 2 or not trimmed(row[1]):
            raise Undecided("Each case needs a value and a condition.")
        value, test = expression(trimmed(row[0]), self.depth), trimmed(row[1])
        if [token.text for token in test] in ([tex.WORDS + "otherwise"], [tex.WORDS + "else"]):
            return value, None
        return value, condition(test[test[0].text in tex.IF | tex.FOR_ALL :], self.depth)
