site_name: guesslab
strict: true
hooks: [.ci/mkdocs_hooks.py]
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
theme:
  name: mkdocs
  highlightjs: false
markdown_extensions:
  - pymdownx.superfences
  - pymdownx.tilde:
      subscript: false
  - toc:
      # GitHub's rule, so that one link serves in both places.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }
nav:
  - Start:
      - index.md
      - install.md
      - Tutorial: tutorial.md
      - concepts.md
  - How-tos:
      - how-to/article.md
      - how-to/existing-code.md
      - how-to/gate.md
      - how-to/tune.md
      - how-to/tournament.md
      - how-to/cluster.md
      - how-to/study.md
      - how-to/rust-game.md
  - Reference:
      - reference/experiments.md
      - reference/simulations.md
      - reference/commands.md
      - reference/outputs.md
      - reference/python.md
      - reference/programs.md
      - reference/rust.md
      - reference/articles.md
      - reference/live.md
      - reference/diagnostics.md
      - reference/gate.md
      - reference/tuning.md
      - reference/tournaments.md
      - reference/long-runs.md
  - Games:
      - games/guess.md
      - games/memory.md
      - games/unreliable.md
      - games/mastermind.md
      - games/duel.md
  - Methods:
      - methods/statistics.md
      - methods/verdicts.md
      - methods/gate.md
      - methods/tuning.md
      - methods/exact.md
      - methods/luck.md
      - methods/speed.md
  - Project:
      - CHANGELOG.md
      - contributing.md
