"""A target is one secret and the guesses at it. Any kind of game can be played with any of them.

Its rules read a secret, pick one and make the target. Its view is what anybody may know of it.
"""

from engine.targets.code import CodeRules, CodeTarget, CodeView
from engine.targets.word import WordRules, WordTarget, WordView

Rules = CodeRules | WordRules
Target = CodeTarget | WordTarget
TargetView = CodeView | WordView
