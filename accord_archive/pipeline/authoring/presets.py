"""The arguments with which `read --with NAME` starts each known program, so that the model has no tools.

`make test-presets` tries these against the real programs. Run it after any change here.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Query = Callable[[Sequence[str]], str]
"""A function that runs the preset's program with some arguments, and returns its output."""


@dataclass(frozen=True)
class Preset:
    arguments: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    prepare: Callable[[Query, Path], Sequence[str]] = lambda query, folder: ()
    """Returns more arguments, and may write files for them in the folder. Raises ValueError on failure."""


_CLAUDE = (
    "--print",
    "--tools=",
    "--safe-mode",
    "--strict-mcp-config",
    "--disable-slash-commands",
    "--no-session-persistence",
)

_CODEX_FEATURES = (
    "apps",
    "browser_use",
    "computer_use",
    "goals",
    "hooks",
    "image_generation",
    "memories",
    "model_catalog_lookup",
    "multi_agent",
    "plugins",
    "shell_snapshot",
    "shell_tool",
    "sleep_tool",
    "tool_suggest",
    "unified_exec",
    "view_image",
)
_CODEX_SETTINGS = (
    "agents.enabled=false",
    "analytics.enabled=false",  # a user's opt-out would be lost with --ignore-user-config
    "approval_policy=never",
    "project_doc_max_bytes=0",
    "project_root_markers=[]",
    "skills.bundled.enabled=false",
    "skills.include_instructions=false",
    "tools.experimental_request_user_input.enabled=false",
    "tools.update_plan.enabled=false",
    "web_search=disabled",
)
_CODEX = (
    "exec",
    "--ephemeral",
    "--ignore-user-config",  # no one setting turns off all of its MCP servers
    "--ignore-rules",
    "--strict-config",  # a version that does not know a setting must refuse, and not go on without it
    "--skip-git-repo-check",
    "--sandbox=read-only",
    *(f"--disable={feature}" for feature in _CODEX_FEATURES),
    *(f"--config={setting}" for setting in _CODEX_SETTINGS),
)
_WITHOUT_TOOLS: Mapping[str, object] = {
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
    "multi_agent_version": None,
    "shell_type": "disabled",
    "supports_search_tool": False,
    "tool_mode": None,
}


def _models_without_tools(query: Query, folder: Path) -> Sequence[str]:
    """Returns the argument that gives Codex a copy of its model list with all tools removed.

    The bundled list gives each model some tools, whatever the settings say.
    """
    try:
        listed = json.loads(query(["debug", "models", "--bundled"]))["models"]
        models = [{**model, **_WITHOUT_TOOLS} for model in listed]
    except (ValueError, LookupError, TypeError):
        raise ValueError("its list of models is not in the form that was expected") from None
    path = folder / "models.json"
    path.write_text(json.dumps({"models": models}), "utf-8")
    return [f"--config=model_catalog_json={json.dumps(str(path), ensure_ascii=False)}"]


PRESETS = {
    "claude": Preset(_CLAUDE, {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}),
    "codex": Preset(_CODEX, prepare=_models_without_tools),
    "llm": Preset(("prompt", "--no-log")),
}
