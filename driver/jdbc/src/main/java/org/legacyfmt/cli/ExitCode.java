package org.legacyfmt.cli;

/** How the process ends. */
final class ExitCode {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;
    static final int USAGE = 2;

    /** What a shell reports of any program that SIGPIPE has ended. */
    static final int CLOSED_PIPE = 141;

    private ExitCode() {}
}
