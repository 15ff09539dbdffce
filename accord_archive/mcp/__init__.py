"""Tools for agents, over the Model Context Protocol. Only `server` needs the SDK."""
