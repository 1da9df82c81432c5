"""Rules as data: the frozen `Rules`, and the files and settings that they are read from."""
