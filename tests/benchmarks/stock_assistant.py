"""The peer for answer time: Vosk's stock endpointing, then a plain pyttsx3 call."""

import json
import sys

import pyttsx3
import sounddevice
import vosk

vosk.SetLogLevel(-1)
recogniser = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000, sys.argv[2])
with sounddevice.RawInputStream(16000, 1600, channels=1, dtype="int16") as microphone:
    print("ready", flush=True)
    while True:
        if recogniser.AcceptWaveform(bytes(microphone.read(1600)[0])):
            text = json.loads(recogniser.Result())["text"]
            if text:
                pyttsx3.speak(text)
