# The hooks use the tools that `make lint` installs, so their versions are declared once.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: lint-imports
        name: import rules
        entry: .venv/bin/lint-imports
        language: system
        types: [python]
        pass_filenames: false
      - id: eslint
        name: eslint
        entry: node_modules/.bin/eslint --max-warnings 0 --no-warn-ignored
        language: system
        files: \.[cm]?[jt]sx?$
