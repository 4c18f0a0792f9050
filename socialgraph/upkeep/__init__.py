"""Bringing listed URLs back by themselves when settings, money or the URL rules change."""
