"""A target is one secret and the guesses at it. Any kind of game can be played with any of them.

Each sort of target has three classes. Its rules read or pick a secret, the target itself takes the
guesses, and its view holds what anybody may know.
"""

from engine.targets.code import CodeRules, CodeTarget, CodeView
from engine.targets.word import WordRules, WordTarget, WordView

Rules = CodeRules | WordRules
Target = CodeTarget | WordTarget
TargetView = CodeView | WordView
