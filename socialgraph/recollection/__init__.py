"""Jobs that look listed URLs up again and refresh the objects they meet."""
