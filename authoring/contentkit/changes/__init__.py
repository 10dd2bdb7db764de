"""New, duplicate, rename and delete. Each works out a Change, and writes nothing itself."""
