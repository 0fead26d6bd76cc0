package org.legacyfmt.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempFolderTest {
    @TempDir
    Path parent;

    @Test
    void theFolderGoesWithItsLastFile() {
        try (TempFolder folder = new TempFolder(parent)) {
            Path first = folder.newFile();
            Path second = folder.newFile();
            folder.delete(first);
            assertThat(second).exists();
            folder.delete(second);
            assertThat(parent).isEmptyDirectory();
        }
    }

    @Test
    void aFolderThatACleanerRemovedIsMadeAgain() throws IOException {
        Path directory = Files.createDirectory(parent.resolve("temp"));
        try (TempFolder folder = new TempFolder(directory)) {
            Path lost = folder.newFile();
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);

            Path made = folder.newFile();
            folder.delete(lost);
            assertThat(made).exists();
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aProcessThatExitsLeavesNothing() throws Exception {
        Process holder = start(Holder.class);
        assertThat(fileOf(holder)).exists();
        holder.getOutputStream().close();
        holder.waitFor();

        assertThat(parent).isEmptyDirectory();
    }

    @Test
    void onlyTheFolderOfAKilledProcessIsRemovedByTheNext() throws Exception {
        Path unrelated = Files.createFile(
                Files.createDirectory(parent.resolve("legacyfmt-notes")).resolve("a"));
        Process holder = start(Holder.class);
        Path held = fileOf(holder);
        try (TempFolder first = new TempFolder(parent);
                TempFolder second = new TempFolder(parent)) {
            Path own = first.newFile();
            assertThat(held).exists();

            holder.destroyForcibly().waitFor();
            second.newFile();
            assertThat(held.getParent()).doesNotExist();
            assertThat(own).exists();
            assertThat(unrelated).exists();
        } finally {
            holder.destroyForcibly();
        }
    }

    @Test
    void aFolderIsRemovedWhileAnotherProcessLooksForAbandonedOnes() throws Exception {
        Process sweeper = start(Sweeper.class);
        try {
            assertThat(sweeper.inputReader(UTF_8).readLine()).isEqualTo("sweeping");
            for (int round = 0; round < 3_000; round++) {
                try (TempFolder folder = new TempFolder(parent)) {
                    folder.newFile();
                    folder.newFile();
                }
            }
            assertThat(sweeper.isAlive()).isTrue();
            assertThat(parent).isEmptyDirectory();
        } finally {
            sweeper.destroyForcibly().waitFor();
        }
    }

    private Process start(Class<?> main) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), main.getName(), parent.toString())
                .start();
    }

    private static Path fileOf(Process holder) throws IOException {
        return Path.of(holder.inputReader(UTF_8).readLine());
    }

    /** Removes abandoned folders for as long as the process that started it lives. */
    static final class Sweeper {
        private Sweeper() {}

        public static void main(String[] arguments) {
            ProcessHandle test = ProcessHandle.current().parent().orElseThrow();
            System.out.println("sweeping");
            while (test.isAlive()) {
                LockedFolder.removeAbandoned(Path.of(arguments[0]));
            }
        }
    }

    /** Prints the name of a temporary file, and exits without closing its folder when its input ends. */
    static final class Holder {
        private Holder() {}

        public static void main(String[] arguments) throws IOException {
            System.out.println(new TempFolder(Path.of(arguments[0])).newFile());
            System.in.readAllBytes();
        }
    }
}
