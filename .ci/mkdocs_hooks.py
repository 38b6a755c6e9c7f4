"""The manual's links are written for GitHub. Here, the files outside docs/ that they lead to become part of the site."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parent.parent
OUTSIDE = ["CHANGELOG.md", "examples/*.*", "reports/gallery/*"]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for pattern in OUTSIDE:
        for path in ROOT.glob(pattern):
            files.append(File.generated(config, path.relative_to(ROOT).as_posix(), abs_src_path=str(path)))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    to_the_top = "../" * page.file.src_uri.count("/")
    markdown = re.sub(rf"]\((?:{re.escape(to_the_top)}\.\./|docs/)", f"]({to_the_top}", markdown)
    # That mark is for the tests of rustdoc, and would break the fence.
    return markdown.replace("```rust,no_run", "```rust")
