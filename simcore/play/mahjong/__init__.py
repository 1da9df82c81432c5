"""How mahjong describes itself."""
