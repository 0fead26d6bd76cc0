package org.legacyfmt.jar;

import java.io.IOException;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.legacyfmt.testing.TestDatabases;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Holds the driver as a desktop tool does, in a class loader of its own, and closes a test's connections. */
final class ToolHost implements AfterEachCallback {
    /** One loader serves all replays, since each new one has to load the planner again. */
    private static final ClassLoader LOADER = newLoader();

    private final List<Connection> connections = new ArrayList<>();

    static Driver driver() throws ReflectiveOperationException {
        return PackagedJar.newDriver(LOADER);
    }

    /** The elements of one name in a file below {@code src/clients}. */
    static List<Element> settings(String file, String name)
            throws IOException, ParserConfigurationException, SAXException {
        NodeList elements = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(TestDatabases.projectRoot()
                        .resolve("src/clients")
                        .resolve(file)
                        .toFile())
                .getElementsByTagName(name);
        return IntStream.range(0, elements.getLength())
                .mapToObj(i -> (Element) elements.item(i))
                .toList();
    }

    /** The driver's loader is the thread's context loader for this call alone. */
    Connection connect(String url) throws ReflectiveOperationException, SQLException {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(LOADER);
        try {
            Connection connection = driver().connect(url, new Properties());
            connections.add(connection);
            return connection;
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws SQLException {
        for (Connection connection : connections) {
            connection.close();
        }
    }

    private static URLClassLoader newLoader() {
        try {
            return PackagedJar.privateLoader();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
