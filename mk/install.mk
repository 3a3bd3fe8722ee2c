# make install, make uninstall   honour PREFIX and DESTDIR
# make dist, make windows-dist   the source tarball and the Windows zip, in build/
# make release-test              installs from the tarball and from a clone, and uses the result
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

# $(call each_installed,ACTION) calls ACTION with a mode, files and their folder.
define each_installed
$(call $1,755,$(PROGRAMS),$(BINDIR))
$(call $1,644,$(BUILD)/libxmesh.a,$(LIBDIR))
$(call $1,644,$(BUILD)/xmesh.pc,$(LIBDIR)/pkgconfig)
$(call $1,644,include/xmesh.h,$(INCLUDEDIR))
$(call $1,644,$(wildcard man/*.1),$(MANDIR)/man1)
$(call $1,644,$(wildcard man/*.3),$(MANDIR)/man3)
$(call $1,644,completions/xmesh.bash,$(COMPLETIONDIR))
endef
copy_in = install -d "$(DESTDIR)$3" && install -m $1 $2 "$(DESTDIR)$3"
take_out = rm -f $(foreach file,$(notdir $2),"$(DESTDIR)$3/$(file)")

.PHONY: install uninstall dist windows-dist release-test $(BUILD)/xmesh.pc
install: all $(BUILD)/xmesh.pc
	$(call each_installed,copy_in)

uninstall:
	$(call each_installed,take_out)

# The library is static, so what it needs goes in Libs. Made anew each time, as PREFIX may change.
$(BUILD)/xmesh.pc:
	@mkdir -p $(@D) && rm -f $@
	@printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: xmesh' \
	    'Description: Read, repair, generate and write DirectX .X meshes' 'Version: $(VERSION)' \
	    'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lxmesh $(LIBS)' >$@

RELEASE := xmesh-$(VERSION)
DISTRIBUTED := .ci .clang-format .clang-tidy .gitattributes .gitignore LICENSE Makefile README.md \
               bench completions docs effects include man mk scripts src testdata tests

dist:
	@mkdir -p build
	tar --sort=name --owner=0 --group=0 --numeric-owner --transform='s,^,$(RELEASE)/,S' \
	    -czf build/$(RELEASE).tar.gz $(DISTRIBUTED)

windows-dist: windows
	scripts/windows-zip $(RELEASE)-windows-x64 $(WINDOWS_DEPS)/licenses

release-test: dist windows-dist
	@tests/release/run $(RELEASE)
