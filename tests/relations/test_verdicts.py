"""One formula, its values, and what becomes of each relation in it."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from sympy import Matrix, Rational, Symbol, eye

from lemmary.checks.relations.page import FalseRelation, Page
from lemmary.model.text import Formula

x, y = sympy.symbols("x y")
M = Symbol("M", positive=True)
HALF = Fraction(1, 2)
COIN = [(HALF, {"X": 0, "Y": 1, "W": {0: 1}}), (HALF, {"X": 2, "Y": 0, "W": {0: 3}})]
VALUES = {
    "a": (2, 0),
    "b": Matrix([1, 3]),
    "A": np.array([[1, 2], [3, 4]]),
    "V": {0: eye(2), 1: sympy.diag(5, 1)},
    "P": {0: [1, 2], 1: [3, 4]},
    "G": lambda t: [t, 2 * t],
    r"\sum_\tau": [{1: 1, 2: 2}, {1: 2, 2: 1}],
    "n": 3,
    "d": 2,
    "t": 1,
    "c": 5,
    "L": 1,
    r"\lambda": 1,
    r"\delta": HALF,
    r"\hat\theta_0": (0, 0),
    r"\theta^*": [1, 1],
    r"\bar a_1": "first",
    r"\bar a_2": "second",
    "S": {1, 2, 3},
    "f": lambda n: n * n + n + 41,
    "Q": lambda t, m: Rational(m, 6),
    "E": lambda t: [[1, 0], [HALF, HALF]],
    r"\sum_m": range(1, 4),
    r"\Delta": lambda k: lambda p: len(p) == k and sum(p) == 1,
    r"\deg": {"first": 2},
    "R(3,3)": 6,
    r"\mathbb E[e^{q\eta_1}\mid\mathcal F_1]": 1,
    r"\mathbb E": COIN,
    r"\mathbb P": COIN,
    r"\text{Reg}_n": 7,
    "x": x,
    "y": y,
    "M": M,
    "q": Symbol("q", real=True),
    r"\beta": 1 + Symbol("u", nonnegative=True),
    "N": Symbol("N", integer=True, positive=True),
    "z": 0.5,
    "w": np.array([0.5, 0.5]),
}


def relations(tex, values=VALUES):
    page = Page((("", Formula("0=0", 1)), ("", Formula(tex, 2))))
    page.confirm(values, ())
    return page.relations()[1:]


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


TRUE = r"""
    1+2\cdot3=7
    -2^2=-4
    (-1)^{10^{30}+1}=-1=(-\tfrac12)^{-1}+0^0
    2-3-4=-5
    2\cdot-3=-6
    0.1+0.2=0.3
    \tfrac12+\dfrac{1}{3}=5/6
    \frac12c=2.5
    4{,}294{,}967{,}297=2^{2^5}+1=641\times6\,700\,417
    \sqrt{2^2+0^2}=2>1=L.
    \sqrt[3]{-8}=-2
    \frac1{1+\sqrt2}=\sqrt2-1
    \sqrt{3+2\sqrt2}=1+\sqrt2
    \sqrt2+\sqrt3<\sqrt{10}
    e^{\pi\sqrt{163}}<262537412640768744
    1+10^{-200}<e^{10^{-200}}
    \log12=2\log2+\ln3
    \log_2 8=3
    \exp(2\log3)=9
    \log\frac{e}{1+e}=1-\log(1+e)
    \sqrt{2\log(1/\delta)+\log(\det(V_0)/\lambda^d)}=\sqrt{2\log2}
    14.33<\sqrt{8(1+\sqrt{2\log2})^2\log226}\approx14.34
    \det V_1/\lambda^d=5
    \log\det V_1=\log5
    \sin\frac\pi6=\frac12
    \sin(x)\sin(x)+(\cos x)^2=1
    5!=120=\binom{10}{3}
    \binom35=0
    \gcd(12,18)=6\mid\operatorname{lcm}(4,6)
    7\nmid10
    7\not\mid10
    2^{560}\equiv1\pmod{561}
    2^{10}=1024\equiv1\equiv12\ (\mathrm{mod}\ 11)
    3^{2^{31}}\not\equiv-1\pmod{2^{32}+1}
    2^{-1}\equiv3\mod5
    17\bmod5=2
    \lfloor\sqrt{17}\rfloor=4=\lceil\pi\rceil
    \lfloor-\tfrac12\rfloor=-1
    \lfloor\log_28\rfloor=3
    \bigl||{-3}|-5\bigr|=2
    |1-\sqrt2|=\sqrt2-1
    \sum_{i=1}^ni^2=14
    \sum_{i=1}^ni+1=7
    \sum_{i=1}^0i=0
    \sum_{1\le i<j\le n}ij=11
    \sum_{k\mid6}k=12
    \sum_mQ_{t,m}=1
    \sum_{m\le2}m=3
    \sum_{m\ne d}m=4
    \prod_{i\in S}(1+i)=24
    \sum_{s=0}^1V_s=\operatorname{diag}(6,2)
    \sup_{a,b\in\{0,2\}}c(a-b)=10
    \max\{1,n\}=3=\max S>\min(1,n)
    \{1,\dots,n\}=S=[n]
    \{0,2,\ldots,6\}=\{6,4,2,0\}
    \{k\in S:k>1\}=\{2,3\}\subsetneq S
    \{k\in[6]\mid k\mid6\}\ne\emptyset
    |\{k^2:k\in\{-1,1\}\}|=1
    |\{\log4,2\log2\}|=1
    S\setminus\{1\}\subseteq\mathbb Z
    \delta\in(0,1)\subset[0,1]
    1\notin[0,1)
    n\in\mathbb N
    \sqrt2\notin\mathbb Q
    a\in\mathbb R^d
    A\in\mathbb{R}^{2\times2}
    (\delta,\delta)\in\Delta_2
    (\delta,\delta)\in(0,1)^2
    c<\infty
    \|a\|_2=2=\lVert a\rVert_1=\left\|a\right\|_\infty
    \|a\|_{V_1}^2=20=\|a\|^2_{V_t}
    \|a\|_{V_{t-1}^{-1}}=2
    V_1=I_2+aa^T=\begin{pmatrix}5&0\\0&1\end{pmatrix}
    V_t=\lambda I_d+aa^\top
    a^Tb=2=\langle a,b\rangle=a\cdot b
    A^{-1}A=I_2=A^{-T}A^T
    A^2=\left(\begin{array}{cc}7&10\\15&22\end{array}\right)
    \det A=-2=\begin{vmatrix}1&2\\3&4\end{vmatrix}
    \operatorname{tr}(A)=5
    A_{1,2}=2=a_1
    \sum_{i=1}^2\sum_{j=1}^2A_{ij}=10
    Aa=(2,6)^T
    \hat{\theta}_{0}=0\ne\theta^\star
    V_1\succeq V_0\succ0
    \bar a_1\ne\overline{a}_2
    \deg\bar a_1=2
    f(40)=41^2
    f(n)^2=53^2
    c(n+1)^2=80
    E(t)_{2,1}=\frac12
    R(3, 3)=6
    \text{Reg}_n=7
    \mathbb{E}\left[e^{q\eta_{1}}\,\middle|\,\mathcal{F}_1\right]=1\le e^{q^2/2}
    \mathbb E[X^2]=2=\mathbb E[W_0]
    P_{0,2}=2=G_{t,2}
    \max_{0\le s\le n}G_{s,2}=6
    \mathbb P(X\ge1)=\frac12<\mathbb P(X\ge1\mid Y=0)
    \mathbf1\{n=3\}+\mathbb 1[n>3]=1
    c=\begin{cases}5&\text{if }n>0,\\0&\text{otherwise.}\end{cases}
    (x+y)^2=x^2+2xy+y^2
    2xy\le x^2+y^2
    x^2-x+1>0
    |0-M|=M>0
    \sqrt\beta/\sqrt2<\sqrt\beta
    \sqrt{\beta/2}<\sqrt\beta\ge1
    \min(1,M)\le M
    x\le|x|
    N^2\ge N
    n,c>0
    \mathbb E[\mathbb E[X\mid Y]^2]=2
    \sum_\tau\prod_{i=1}^2A_{i,\tau(i)}=10
    \max_{1\le k\le3}k(4-k)=4
    b_1,\dots,b_d\in\mathbb N
    Q_{t,1}+\cdots+Q_{t,n}=1
    (b_1,\dots,b_d)=b
    n=1,2,\dots,5
    n=3,c=5
    n=3,\quad c=5\qquad\text{and}\qquad d=2
    \boxed{n=3}
    \begin{aligned}c&=n+2\\&=5&&\text{by (1)}\\&=1\\&\quad+4,\\n&=3\end{aligned}
    f(k)>40\quad\text{for all }k\in S
    f(k)>40\text{ for $k=0,\dots,39$}
    \forall k\in S:k\le n
    u^2\ge0\text{ for every }u\in\mathbb R
    u^2>u\quad(u>1)
    λ≤1
"""

FALSE = r"""
    1+1=3
    0.333=1/3
    \sqrt2=1.4142135623730950488
    e^{\pi\sqrt{163}}=262537412640768744
    e^{10^{-200}}\le1+10^{-200}
    \log4<2\log2
    \sqrt{3+2\sqrt2}\ne1+\sqrt2
    \pi\approx3.16
    3\mid10
    0\mid1
    2^{10}\equiv2\pmod{11}
    2\equiv5\equiv7\pmod3
    4\in S
    1\in(0,1)
    a\in\mathbb R^3
    [0,1]\subseteq(0,1]
    \{1,4\}\subseteq S
    a=0
    aa^T=\operatorname{diag}(4,1)
    V_0\succeq V_1
    V_1\succ V_0
    \bar a_1=\bar a_2
    (x+y)^2=x^2+y^2
    x^2\ge x
    x^2>0
    M\ge1
    e^{q^2}>1
    n,L>1
    a_1,\dots,a_d>0
    n=3,\quad c=6
    n=3,c=6
    \begin{aligned}c&=5\\&=6\end{aligned}
    k<3\text{ for all }k\in S
    u^2\ge u\text{ for all }u\in\mathbb R
    c=6\text{ if }n=3
    n=3\implies c=6
"""

UNCONFIRMED = r"""
    c/nd=\frac56
    c/n/d=\frac56
    1/c(n+1)=\frac1{20}
    2\frac12=1
    \log2c=\log10
    \log c/2>0
    \log(c)^2>0
    2^23=12
    (1\,2)=12
    \{u:u\mid1\}=\{1\}
    \{k:1\le k\le3\}=S
    \mathbb E[X\mid S]=1
    1+2+\dots+8=36
    a_1,\dots,b_2>0
    0.33\dots<1
    1.5.2=0.3
    \frac{d}{dc}c=1
    c(n)=15
    \pi(10)>4
    c^{(2)}=25
    \sum_{n=1}^2n+n=6
    \prod_{i=1}^2ic=50
    \max_{0\le u\le1}u(1-u)=0
    \sum_{p\mid6}p=12
    \{2,4,\dots,64\}\ne\emptyset
    1+n\bmod2=2
    (4,6)=2
    1,000=0
    0<n,c<6
    n=3\;c=5
    0\in\mathbb N
    S\subset S
    a\le b
    a_0=2
    A_1=1
    \|A\|>0
    z=z
    w_1>0
    1/0\ne1
    x/x=1
    \sqrt x\ge0
    \log0<1
    \infty-\infty=0
    1+x\le e^x
    g(2)=1
    i^2=-1
    n\sim3
    n\to3
    n\approx3
    \pi\approx3.15
    n\equiv3
    n=0\pmod3
    n\lessgtr3
    n≲3
    n\oplus c=5
    n\overset{?}{=}3
    n=3\iff c=5
    n=3\implies c=5
    c=5\text{ if }n=3
    c=6\text{ if }n=4
    n=3\text{ or }n=4
    n=3\lor n=4
    \neg n=3
    \exists n,n=3
    n=3\text{ is false}
    n=3\quad\text{a.s.}
    \text{if $n=3$}
    \text{n = 3}
    3\text{ divides }7
    3|7
    2|4|8
    (n=3)
    \underbrace{n}_{=4}
    =3
    n=\pm3
    n\in]0,4[
    \begin{cases}n=3\\c=5\end{cases}
    \left\{\begin{aligned}n&=3\\c&=5\end{aligned}\right.
    \begin{gathered}c=5\\-n=2\end{gathered}
    \begin{aligned}c&=5\\&(n+1)\end{aligned}
    k>0\text{ for all }k\in\emptyset
    k>0\text{ for all }k\in S,\quad c=6
    n^2\ge n\text{ for }0\le n\le3
    \lim_{k\to\infty}1/k=0
    \sum_{k=0}^\infty2^{-k}=2
    9^{9^{9^9}}>0
    (10^9)!>0
    \binom{10^9}{10^8}>0
    e^{e^{e^{e^e}}}>0
    \exp(10^9\log2)>0
    2^{x+10^9}>0
    \sum_{k=1}^{10^9}k>0
    \prod_{k=1}^{9999}k^k>0
    \sqrt{3^{50000}+1}>0
    I_{10^9}=0
    \max_{k\in[200]}(x-k)^2>0
    \sum_{k=1}^{9999}(3^{2^{2000}}\bmod(2^{2000}+k))>0
    A^{10^9}=0
    \{1,\dots,10^9\}=S
    (x+y+M+q+1)^{60}=(x+y+M+q)^{60}+g
"""

NO_RELATION = r"""
    x
    A_1,\dots,A_n
    \sqrt{2\log2}
    \sum_{i=1}^nx_i
    |x|+\|y\|
    \{k\in S:k>1\}
    \mathbb P(X\ge1)
    (Q_t)_{t=1}^n
    [0,1)
    2\times2
    \begin{pmatrix}1&0\\0&1\end{pmatrix}
"""


@pytest.mark.parametrize("tex", lines(TRUE))
def test_confirmed(tex):
    assert {(r.state, r.reason) for r in relations(tex)} == {("confirmed", "")}


@pytest.mark.parametrize("tex", lines(FALSE))
def test_false(tex):
    with pytest.raises(FalseRelation):
        relations(tex)


@pytest.mark.parametrize("tex", lines(UNCONFIRMED))
def test_listed_with_a_reason(tex):
    found = relations(tex)
    assert {r.state for r in found} == {"unconfirmed"}
    assert all(r.reason for r in found)


@pytest.mark.parametrize("tex", lines(NO_RELATION))
def test_a_term_is_no_relation(tex):
    assert relations(tex) == ()


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{" * 10_000 + "1" + "}{1}" * 10_000 + "=1",
        "(" * 100 + "1" + ")" * 100 + "=1",
        r"\log" * 2_000 + "2=1",
        r"\left|" * 1_000 + "1" + r"\right|" * 1_000 + "=1",
        "1+" * 100_000 + "1=1",
        "9" * 4_500 + ">0",
        r"\sum_{i=1}^{999}\sum_{j=1}^{999}\sum_{k=1}^{999}1>0",
    ],
    ids=lambda tex: tex[:12],
)
def test_past_a_limit(tex):
    assert [r.state for r in relations(tex)] == ["unconfirmed"]


def test_a_transpose_or_a_power_when_T_has_a_value():
    values = {"A": [[1, 1], [0, 1]], "a": (1, 2), "T": 2}
    found = relations(r"A^T\ne A,\quad a^Ta=5,\quad3^T=9,\quad A^\top\ne A", values)
    assert [r.state for r in found] == ["unconfirmed", "confirmed", "confirmed", "confirmed"]
