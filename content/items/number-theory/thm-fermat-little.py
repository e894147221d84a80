from lemmary import check, confirm, grid, refute, use

integers = use("def-divisibility")
congruent = use("def-congruence").congruent


@check("1.1", "2.1", "3.1", "4.1")
def the_remainders_are_shuffled():
    primes = filter(integers.is_prime, range(12))
    for p, a in grid(p=primes, a=range(-2, 12), where=lambda p, a: not integers.divides(p, a)):
        remainders = [j * a % p for j in range(1, p)]
        assert sorted(remainders) == list(range(1, p))
        for j in grid(j=range(1, p)):
            confirm({"p": p, "a": a, "r": remainders, "i": 1, "j": j})


@check
def both_hypotheses_are_needed():
    for p, a in grid(p=range(2, 30), a=range(30)):
        passes = congruent(a ** (p - 1), 1, p)
        prime, coprime = integers.is_prime(p), integers.gcd(a, p) == 1
        assert passes or not (prime and coprime)
        with refute("p need not be prime"):
            assert passes or not coprime
        with refute("p may divide a"):
            assert passes or not prime
