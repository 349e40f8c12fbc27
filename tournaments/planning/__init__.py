"""How rounds are paired: the plan, drafts, brackets, chances and reasons."""
