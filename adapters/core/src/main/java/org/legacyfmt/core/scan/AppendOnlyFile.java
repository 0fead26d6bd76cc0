package org.legacyfmt.core.scan;

import java.nio.file.Path;

/**
 * A file that may grow without changing the meaning of what refers to it, such as a dictionary that all partitions share.
 *
 * @param headerBytes the bytes at its start that an append may rewrite
 */
public record AppendOnlyFile(Path path, int headerBytes) {}
