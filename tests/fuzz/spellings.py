"""A Python expression written again as people type it. It is built from Python's tree, so the meaning is known."""

import ast
import re

_RAISED = str.maketrans("0123456789+-nkxyij", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏˣʸⁱʲ")
_SYMBOLS = {
    ast.Add: "+",
    ast.Sub: "- −",
    ast.Mult: "* · ×",
    ast.Div: "/ ÷",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Lt: "<",
    ast.LtE: "<= ≤",
    ast.Gt: ">",
    ast.GtE: ">= ≥",
    ast.Eq: "== =",
    ast.NotEq: "!= ≠",
    ast.And: "and ∧ &&",
    ast.Or: "or ∨",
}
_NAMES = {"log": "log ln", "asin": "asin arcsin", "atanh": "atanh artanh", "pi": "pi π", "x": "x x 𝑥"}
_FENCES = {"abs": "|{}|", "floor": "⌊{}⌋", "ceil": "⌈{}⌉"}
ANY, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(7)


class Typist:
    """Brackets go only where a mathematician would need them."""

    def __init__(self, random):
        self.random = random

    def typed(self, text):
        return self.at(ast.parse(text, mode="eval").body, ANY)

    def pick(self, spellings):
        return self.random.choice(spellings.split())

    def at(self, node, level):
        text, own = self.write(node)
        return text if own >= level else f"({text})"

    def write(self, node):
        match node:
            case ast.Name(name):
                return self.pick(_NAMES.get(name, name)), ATOM
            case ast.UnaryOp(ast.USub(), operand):
                return "-" + self.at(operand, SIGN), SIGN
            case ast.UnaryOp(ast.Not(), operand):
                return f"{self.pick('not ¬')} {self.at(operand, COMPARISON)}", ANY
            case ast.BinOp(base, ast.Pow(), exponent):
                return self.power(base, exponent), POWER
            case ast.BinOp(left, op, right):
                level = SUM if isinstance(op, ast.Add | ast.Sub) else PRODUCT
                first, second = self.at(left, level), self.at(right, level + 1)
                touching = re.search(r"[\d)²³]$", first) and re.match(r"[a-zπ(]", second)
                if isinstance(op, ast.Mult) and touching and self.random.random() < 0.7:
                    return first + second, level
                return f"{first} {self.pick(_SYMBOLS[type(op)])} {second}", level
            case ast.Compare(first, ops, rest):
                links = [
                    f" {self.pick(_SYMBOLS[type(op)])} {self.at(side, SUM)}" for op, side in zip(ops, rest, strict=True)
                ]
                return self.at(first, SUM) + "".join(links), COMPARISON
            case ast.BoolOp(ast.Or(), [first, second]) if self.random.random() < 0.4:
                return (
                    f"not {self.at(first, COMPARISON)} {self.pick('implies => ⇒')} {self.at(second, COMPARISON)}",
                    ANY,
                )
            case ast.BoolOp(op, parts):
                return f" {self.pick(_SYMBOLS[type(op)])} ".join(self.at(part, COMPARISON) for part in parts), ANY
            case ast.Call(ast.Name(name), [argument]) if name in _FENCES:
                return _FENCES[name].format(self.at(argument, SUM)), ATOM
            case ast.Call(ast.Name("exp"), [argument]) if self.random.random() < 0.5:
                return self.power(ast.Name("E"), argument), POWER
            case ast.Call(ast.Name("all" | "any" as name), [ast.GeneratorExp(body, [loop])]) if not loop.ifs:
                word = self.pick("forall ∀" if name == "all" else "exists ∃")
                return f"{word} {loop.target.id} in {ast.unparse(loop.iter)}: {self.at(body, ANY)}", ANY
            case ast.Call(function, [argument]) if not isinstance(argument, ast.GeneratorExp):
                return f"{self.at(function, ATOM)}({self.at(argument, ANY)})", ATOM
            case ast.Subscript(ast.Name(name), ast.Name("i" | "j" | "k" | "n" as index)):
                return name + "ᵢⱼₖₙ"["ijkn".index(index)], ATOM
        return ast.unparse(node), ANY if isinstance(node, ast.IfExp) else ATOM

    def power(self, base, exponent):
        script = ast.unparse(exponent).replace(" ", "")
        if re.fullmatch(r"-?(\d+|[nkxyij])([-+]\d)?", script) and self.random.random() < 0.6:
            raised = script.translate(_RAISED)
        else:
            raised = self.pick("^ **") + self.at(exponent, SIGN)
        match base:
            case ast.Call(ast.Name("sin" | "cos" | "log" as name), [argument]) if script in ("2", "3"):
                return f"{name}{raised}({self.at(argument, ANY)})"
        return self.at(base, ATOM) + raised
