import java.nio.file.Path;

/** Has a fuzz target write its seed inputs. The arguments are its class and a folder. */
final class WriteSeeds {
    private WriteSeeds() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        Class.forName(args[0]).getMethod("writeSeeds", Path.class).invoke(null, Path.of(args[1]));
    }
}
