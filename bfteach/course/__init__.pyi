from .bank import ask as ask
from .practice import Practice as Practice
