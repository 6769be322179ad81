"""What the engines that read data share: files, keys, clocks and time windows."""
