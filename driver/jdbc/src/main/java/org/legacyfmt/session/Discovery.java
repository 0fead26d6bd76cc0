package org.legacyfmt.session;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.legacyfmt.core.Cancellation;
import org.legacyfmt.core.Unread;
import org.legacyfmt.core.calcite.Container;
import org.legacyfmt.core.io.FilePaths;
import org.legacyfmt.core.io.OpenContext;

/**
 * What a connection found at its paths when it opened.
 *
 * @param roots the paths that the user named, and the folders of the databases that those are parts of
 * @param catalogs empty only if the caller accepted a path that has nothing but embedded files
 * @param warnings the damage that was met, and the containers' warnings
 */
record Discovery(
        List<Path> roots,
        List<Catalog> catalogs,
        List<Container> containers,
        List<String> warnings,
        OpenContext context) {

    /** The data under the roots that belongs to no catalog, as the folders are now. */
    List<Unread> unreadOutsideCatalogs(Cancellation cancellation) {
        List<Unread> unread = new ArrayList<>();
        for (Container container : containers) {
            container.otherFiles().forEach(file -> unread.add(file.unread()));
            if (container.databases().isEmpty() && container.otherFiles().isEmpty()) {
                Path path = container.path();
                unread.add(new Unread(
                        path,
                        FilePaths.size(path, cancellation),
                        container.explainEmptiness(),
                        "get the data from its source"));
            }
        }
        for (UnreadSearch.Sighting found : new UnreadSearch(this, cancellation).run()) {
            unread.add(new Unread(
                    found.path(), FilePaths.size(found.path(), cancellation), found.reason(), found.advice()));
        }
        return unread;
    }
}
