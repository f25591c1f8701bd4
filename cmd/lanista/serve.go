package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/web"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

type serveFlags struct {
	port int
	lang string
}

func init() { register(playing, serveCommand) }

func serveCommand() *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve [RULESET | FOLDER]",
		Short: "Play, write, test and translate rules in your browser",
		Long: "Play, write, test and translate rules in your browser. Only you, on this computer, can reach the pages.\n" +
			"Your variants are kept in a folder called Lanista in your home folder, or else in the FOLDER that you give.\n" +
			"With a RULESET the pages open on that, and can change its files too.",
		Example: "  lanista serve\n  lanista serve my-game --port 8000",
		Args:    takes(0, 1, aRuleset),
		RunE:    func(command *cobra.Command, args []string) error { return serve(command, &flags, args) },
	}
	command.Flags().IntVar(&flags.port, "port", web.DefaultPort, "listen on port `N`, or with 0 on any that is free")
	command.Flags().StringVar(&flags.lang, "lang", "", "open in the language `TAG`, such as es (default: your browser's)")
	return command
}

func serve(command *cobra.Command, flags *serveFlags, args []string) error {
	options := web.Options{Language: flags.lang}
	if settings, err := os.UserConfigDir(); err == nil {
		options.Folder = filepath.Join(settings, "lanista")
	}
	if user := disk.Files.UserFolder(); user != "" {
		options.Shelf = filepath.Join(user, "Lanista")
	}
	if len(args) > 0 {
		home, err := ruleset.Find(disk.Files, args[0])
		if err == nil {
			options.Home = &home
		} else if isShelf(args[0]) {
			options.Shelf = args[0]
		} else {
			return err
		}
	}
	listener, err := web.Listen(flags.port)
	if err != nil && !command.Flags().Changed("port") {
		listener, err = web.Listen(0)
	}
	if err != nil {
		return fault.BadInput(errors.Join(err, fault.Say("ui.cli.port")))
	}
	defer listener.Close()
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := web.New(ctx, options)
	if err != nil {
		warn(err)
	}
	address := "http://" + listener.Addr().String()
	stdout.Line(screen.Plain, "%s", address+server.Path())
	stderr.Line(screen.Faint, "%s", tell(fault.Say("ui.cli.serving")))
	if stdout.Terminal() {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenURL(address + server.Invite()) }() // if it cannot, the address is there to copy
	}
	return server.Serve(ctx, listener)
}

// isShelf reports whether a path is a folder, and was not meant as a ruleset.
func isShelf(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && ruleset.AddedTxt(disk.Files, filepath.Join(path, ruleset.MainFile)) == nil
}
