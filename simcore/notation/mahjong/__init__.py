"""Mahjong as text."""
