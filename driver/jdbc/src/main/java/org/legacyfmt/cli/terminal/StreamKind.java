package org.legacyfmt.cli.terminal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a standard stream is connected to. */
public enum StreamKind {
    /** Any character device, so {@code /dev/null} too, where being treated as a terminal does no harm. */
    TERMINAL,
    FILE,
    PIPE;

    private static final int TYPE_BITS = 0xf000;
    private static final int CHARACTER_DEVICE = 0x2000;
    private static final int REGULAR_FILE = 0x8000;

    /** Asks the file system, because {@link System#console()} cannot tell one stream from another. */
    static StreamKind ofDescriptor(int descriptor) {
        try {
            int mode = (Integer) Files.getAttribute(Path.of("/dev/fd/" + descriptor), "unix:mode");
            return switch (mode & TYPE_BITS) {
                case CHARACTER_DEVICE -> TERMINAL;
                case REGULAR_FILE -> FILE;
                default -> PIPE;
            };
        } catch (IOException | UnsupportedOperationException notUnix) {
            return hasConsole() ? TERMINAL : PIPE;
        }
    }

    /** From Java 22 there may be a console without a terminal, and only a method that Java 17 lacks tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        java.io.Console console = System.console();
        try {
            return console != null
                    && (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}
