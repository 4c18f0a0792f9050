"""The rules lab: invented graphs put through the real planner. Nothing is stored."""
