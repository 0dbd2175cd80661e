from .bank import ask as ask
