// Answers the questions of peers.py with hamba/avro.
package main

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/hamba/avro/v2"
)

// Each schema gets a cache of its own, or it could use the names of an earlier question.
func load(path string) (avro.Schema, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return avro.ParseBytesWithCache(text, "", &avro.SchemaCache{})
}

func read(readerPath, writerPath, recordsPath string) error {
	reader, err := load(readerPath)
	if err != nil {
		return err
	}
	writer, err := load(writerPath)
	if err != nil {
		return err
	}
	resolved, err := avro.NewSchemaCompatibility().Resolve(reader, writer)
	if err != nil {
		return err
	}
	records, err := os.ReadFile(recordsPath)
	if err != nil {
		return err
	}
	api := avro.Config{}.Freeze()
	for _, line := range strings.Fields(string(records)) {
		record, err := hex.DecodeString(line)
		if err != nil {
			return err
		}
		var value any
		if err := api.Unmarshal(resolved, record, &value); err != nil {
			return err
		}
	}
	return nil
}

func answer(words []string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if words[0] == "read" {
		return read(words[1], words[2], words[3])
	}
	_, err = load(words[1])
	return err
}

func main() {
	// Endless recursion ends the process. This makes it end soon.
	debug.SetMaxStack(1 << 20)
	questions := bufio.NewScanner(os.Stdin)
	for questions.Scan() {
		if err := answer(strings.Split(questions.Text(), "\t")); err != nil {
			fmt.Println(strings.Join(strings.Fields(err.Error()), " "))
		} else {
			fmt.Println("ok")
		}
	}
}
